import { hostIds } from '@shared/config'
import { RUNNER } from '../dialects'
import type { Candidate } from '../find-servers'
import { parseSnippet } from '../syntax/parse'
import type { ShellLine } from '../syntax/shell-words'
import { attempt, createSource, type Source, type Span } from '../syntax/source'
import { plain, toNode } from '../syntax/tree'
import { packageOf, stemOf } from './server-name'

/** The options of `claude mcp add` and its look-alikes, and the key of an entry that each one sets. */
const ADD_OPTIONS = new Map<string, { key?: string; repeats?: RegExp; bare?: boolean }>([
  ...['-s', '--scope'].map((flag) => [flag, {}] as const),
  ...['-t', '--transport'].map((flag) => [flag, { key: 'type' }] as const),
  ...['-e', '--env'].map((flag) => [flag, { key: 'env', repeats: /^\w+=/ }] as const),
  ...['-H', '--header'].map((flag) => [flag, { key: 'headers', repeats: /^[\w-]+ ?:(?!\/\/)/ }] as const),
  ['--url', { key: 'url' }],
  ['--bearer-token-env-var', { key: 'bearer_token_env_var' }],
  ['--timeout', { key: 'timeout' }],
  ['--description', { key: 'description' }],
  ['--include-tools', { key: 'includeTools' }],
  ['--exclude-tools', { key: 'excludeTools' }],
  ['--client-id', { key: 'clientId' }],
  ['--callback-port', { key: 'callbackPort' }],
  ['--client-secret', { key: 'clientSecret', bare: true }],
  ['--trust', { key: 'trust', bare: true }],
])

const ASSIGNMENT = /^[A-Za-z_]\w*=/
const URL_START = /^(?:https?|wss?):\/\//i
const SETUP_STEP = /^(?:install|i|add|init|create|build|pull|sync|venv|pip|login|--version|-[vV]|--help)$/
const SCRIPT = /^(?:run|-m|-jar|\/c)$|[\\/]|\.(?:[cm]?[jt]s|py|jar|dll|rb|php)$/i

/** Blogs typeset the hyphens before an option as a dash. */
const TYPESET_DASH = /^[–—－]{1,2}(?=[a-z])/i

const withHyphens = (words: string[]) =>
  words.map((word) => word.replace(TYPESET_DASH, /^\W+\w$/.test(word) ? '-' : '--'))

function checkSyntax(source: Source, span: Span, { words, operator, unclosedQuote }: ShellLine) {
  if (unclosedQuote) throw source.error(span, 'config-open-string')
  if (operator) throw source.error(span, 'config-shell-syntax', { found: operator })
  if (words.some((word) => TYPESET_DASH.test(word))) source.note(span, 'repair-dash')
}

function readOptions(words: string[]) {
  const lists: Record<string, string[]> = {}
  const values: Record<string, string> = {}
  const positional: string[] = []
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? ''
    if (word === '--') return { ...lists, ...values, positional: positional.concat(words.slice(index + 1)) }
    const [, flag = word, attached] = /^(--[\w-]+)=(.*)$/s.exec(word) ?? []
    // A container's own -e and -t must stay with it.
    const option = /^(?:docker|podman)$/.test(positional[1] ?? '') ? undefined : ADD_OPTIONS.get(flag)
    if (!option) {
      positional.push(word)
      continue
    }
    const value = option.bare ? 'true' : (attached ?? words[++index] ?? '')
    if (!option.key) continue
    if (!option.repeats) values[option.key] = value
    else {
      const list = (lists[option.key] ??= [])
      list.push(value)
      while (option.repeats.test(words[index + 1] ?? '')) list.push(words[++index] ?? '')
    }
  }
  return { ...lists, ...values, positional }
}

/** `claude mcp add`, `claude mcp add-json`, and the same commands of Codex and Gemini CLI. */
export function readAddLine(source: Source, span: Span, line: ShellLine): Candidate {
  checkSyntax(source, span, line)
  const [program, , verb, ...rest] = withHyphens(line.words)
  const { positional, ...options } = readOptions(rest)
  const [name, target, ...args] = positional
  if (!name || name.startsWith('-') || !(target || 'url' in options))
    throw source.error(span, 'config-add-incomplete')
  const host = hostIds.find((id) => id === (program === 'claude' ? 'claude-code' : program))
  // Of the same server given both ways, the JSON is the one to keep.
  const candidate = { name, span, host, rank: -1 }
  if (verb === 'add-json') {
    const parsed = attempt(() => parseSnippet(createSource(target ?? ''), 0).root)
    if (parsed.problem)
      throw source.error(span, parsed.problem.code, {
        ...parsed.problem.values,
        opened: source.lineAt(span.from),
      })
    return { ...candidate, node: toNode(plain(parsed.value), span) }
  }
  const isRemote = URL_START.test(target ?? '') || ('type' in options && options.type !== 'stdio')
  const launch = target === undefined ? {} : isRemote ? { url: target, args } : { command: [target, ...args] }
  const { clientId, callbackPort, clientSecret, ...others }: Record<string, unknown> = options
  // `--client-secret` has no value: it means that the secret is to be asked for.
  const given = Object.entries({
    clientId,
    callbackPort,
    clientSecret: clientSecret && '<YOUR_CLIENT_SECRET>',
  })
  const oauth = Object.fromEntries(given.filter(([, value]) => value))
  return { ...candidate, node: toNode({ ...others, oauth, ...launch }, span) }
}

/** Whether the words start a server, rather than install something or make a sentence. */
function startsServer(words: string[], alone: boolean): boolean {
  const [command = '', ...args] = words
  if (!alone && args.slice(0, 3).some((word) => SETUP_STEP.test(word) && !packageOf(words)?.includes('mcp')))
    return false
  if (packageOf(words)) return true
  if (RUNNER.test(stemOf(command)))
    return !SETUP_STEP.test(args[0] ?? '') && args.some((word) => SCRIPT.test(word))
  if (!alone) return false
  if (/^(?:[A-Za-z]:[\\/]|[.~]{0,2}[\\/](?![/*]))|\.(?:exe|cmd|bat|sh)$/i.test(command)) return true
  return (
    /^[a-z][\w.-]*$/.test(command) &&
    (/.mcp|mcp./.test(command) ||
      /^(?:mcp|serve|stdio)$/.test(args[0] ?? '') ||
      args.some((word) => /^--?[a-z]/.test(word)))
  )
}

/** `C:\Program Files\x.exe`, typed without quotation marks. */
function joinWindowsPath(words: string[]): string[] {
  if (!/^[A-Za-z]:\\/.test(words[0] ?? '')) return words
  const last = words.findIndex((word) => /\.(?:exe|cmd|bat)$/i.test(word))
  const path = words.slice(0, last + 1)
  return last > 0 && !path.slice(1).some((word) => /^-|:/.test(word))
    ? [path.join(' '), ...words.slice(last + 1)]
    : words
}

/** A line that starts a server. More is taken for one when it is `alone`, the whole of the text. */
export function readCommandLine(
  source: Source,
  span: Span,
  line: ShellLine,
  alone: boolean,
): Candidate | undefined {
  const all = withHyphens(['env', '&'].includes(line.words[0] ?? '') ? line.words.slice(1) : line.words)
  const start = all.findIndex((word) => !ASSIGNMENT.test(word))
  const command = joinWindowsPath(all.slice(start))
  if (start < 0 || !startsServer(command, alone)) return undefined
  checkSyntax(source, span, line)
  return { span, rank: 0, node: toNode({ command, env: all.slice(0, start) }, span) }
}
