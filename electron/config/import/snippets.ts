import type { LocatedProblem } from '@shared/config'
import { serverLikeness, sortFields } from '../entry-fields'
import { findServers, type Candidate } from '../find-servers'
import { MAX_DEPTH, parseSnippet } from '../syntax/parse'
import { readShellLine } from '../syntax/shell-words'
import { attempt, LocatedError, type Source, type Span } from '../syntax/source'
import { BLANK, QUOTES } from '../syntax/tokens'
import { membersOf, textOf, toNode, valueAt, type Node } from '../syntax/tree'
import { readAddLine, readCommandLine } from './command-lines'
import { parseToml } from './toml'

export interface Found extends Candidate {
  /** It was typed for a shell, which would have expanded `$NAME`. */
  fromShell?: boolean
  /** VS Code's descriptions of what `${input:id}` asks for. */
  inputs?: Map<string, Node>
}

/** From the surest to the least. An article's install commands and links count only when it has no config. */
const TIERS = ['config', 'part', 'command', 'address'] as const

interface Finding {
  tier: (typeof TIERS)[number]
  servers?: Found[]
  problem?: LocatedProblem
}

type Reader = (source: Source, span: Span, alone: boolean) => { end: number; finding?: Finding }

const MAX_SNIPPETS = 20_000

const GAP = `[${BLANK}]*`
const SPACE = `[\\s${BLANK}]*`
const KEY = `[${QUOTES}][^${QUOTES}\\r\\n]{1,200}[${QUOTES}]${GAP}[:：]`
const PROMPT = `(?:(?:[$%❯>]|PS [^>\\r\\n]{0,200}>|[A-Za-z]:\\\\[^>\\r\\n<]{0,200}>)${GAP})?`
const LAUNCHER = String.raw`(?:(?:env )?[A-Z_][A-Z\d_]*=|(?:[np]?npx|bunx?|uvx?|pipx|p?npm|yarn|deno|node|python[\d.]*|py|docker|podman|java|dotnet|dnx|go|cargo|cmd)(?:\.exe|\.cmd)?[${BLANK}])`
const ABOUT_SERVERS = new RegExp(
  `(?:mcp_?servers|context_servers|servers|mcp|command|(?:server|http|base)url)[${QUOTES}]?${GAP}[:：]|url[${QUOTES}]${GAP}[:：]${GAP}[${QUOTES}]\\S{0,200}(?:mcp|sse)`,
  'i',
)
const SERVER_ADDRESS =
  /^https?:\/\/(?!(?:www\.)?(?:github|gitee|npmjs)\.com)(?:mcp\.[^/]+\/?(?:\?|$)|[^?]*\/(?:mcp|sse)\/?(?:\?|$))/i

function lineEnd(text: string, offset: number): number {
  const pattern = /$/gm
  pattern.lastIndex = offset
  return pattern.exec(text)?.index ?? text.length
}

function inputsOf(root: Node): Map<string, Node> {
  const lists = [root, valueAt(root, 'mcp'), valueAt(root, 'mcpServers')].map((node) =>
    valueAt(node, 'inputs'),
  )
  const inputs = lists.flatMap((list) => (list?.kind === 'array' ? list.items : []))
  return new Map(inputs.map(({ value }) => [textOf(valueAt(value, 'id')) ?? '', value]))
}

function serversOf(source: Source, root: Node): Found[] {
  const inputs = inputsOf(root)
  const servers = findServers(root)
  // One host wrote the whole text, though only some of its entries may show which.
  const host = servers.find((server) => server.host)?.host
  return servers.map((server) => {
    const cut = [server.node, server.listed?.parent].find((node) => node?.kind === 'object' && node.cut)
    if (!cut) return { ...server, inputs, host: server.host ?? host }
    throw source.error({ from: cut.to - 1, to: cut.to }, 'config-ends-early', {
      opened: source.lineAt(cut.from),
    })
  })
}

const readJson: Reader = (source, { from }) => {
  const { text } = source
  const braced = /[{｛]/.test(text.charAt(from))
  const parsed = attempt(() => parseSnippet(source, from))
  if (parsed.problem) {
    const { problem } = parsed
    const read = text.slice(from, problem.to)
    if (problem.code === 'config-too-deep') throw new LocatedError(problem)
    const end = lineEnd(text, problem.to)
    // Prose has braces too. One that opens a list or a named entry is no prose.
    if (ABOUT_SERVERS.test(read) && /[{｛]/.test(read)) throw new LocatedError(problem)
    if (!/^[{｛]?\s*"/.test(read)) return { end }
    return { end, finding: { tier: ABOUT_SERVERS.test(read) ? 'part' : 'address', problem } }
  }
  const { root, end } = parsed.value
  const servers = serversOf(source, root)
  if (servers.length === 0) {
    const { args, env, headers } = sortFields(root).fields
    const isLeftOver = args ?? env ?? headers
    if (isLeftOver) source.note(isLeftOver, 'repair-unreadable')
    return { end }
  }
  const isPart = servers[0]?.node === root && (!braced || serverLikeness(root) !== 'clear')
  if (membersOf(root).length > 0 && /^[}｝]/.test(text.charAt(end)))
    source.note({ from: end, to: end + 1 }, 'repair-braces')
  return { end, finding: { tier: isPart ? 'part' : 'config', servers } }
}

const readToml: Reader = (source, { from }) => {
  const { root, end } = parseToml(source, from)
  return { end, finding: { tier: 'config', servers: serversOf(source, root) } }
}

function shellReader(tier: Finding['tier'], read: typeof readCommandLine): Reader {
  return (source, { from }, startsText) => {
    const rest = source.text.slice(from)
    const inlineCode = source.text.charAt(from - 1) === '`' ? /^[^`\r\n]+(?=`)/.exec(rest)?.[0] : undefined
    const line = readShellLine(inlineCode ?? rest)
    const end = from + line.length
    const alone = startsText && /^[\s`]*$/.test(source.text.slice(end))
    const result = attempt(() => read(source, { from, to: end }, line, alone))
    if (result.problem) return { end, finding: { tier, problem: result.problem } }
    const fromShell = !rest.slice(0, line.length).includes("'")
    return { end, finding: result.value && { tier, servers: [{ ...result.value, fromShell }] } }
  }
}

const readCommand = shellReader('command', readCommandLine)

const readAddress: Reader = (source, span, startsText) => {
  const url = source.text.slice(span.from, span.to)
  const alone = startsText && /^[\s`"'>]*$/.test(source.text.slice(span.to))
  const trimmed = alone ? url : url.replace(/[.,;:!)>]{1,3}$/, '')
  if (!alone && !SERVER_ADDRESS.test(trimmed)) return { end: span.to }
  return {
    end: span.to,
    finding: { tier: 'address', servers: [{ span, rank: 0, node: toNode({ url: trimmed }, span) }] },
  }
}

const readTooDeep: Reader = (source, span) => {
  throw source.error(span, 'config-too-deep')
}

/** How each kind of snippet starts: what may stand before it on its line, then its first characters. */
const starts: { lead?: string; pattern: string; read: Reader }[] = [
  {
    lead: `^${GAP}`,
    pattern: String.raw`(?://|#).*|/\*[^]*?(?:\*/|(?![^]))`,
    read: (_source, { to }) => ({ end: to }),
  },
  {
    lead: `^${GAP}`,
    pattern: String.raw`\[ *mcp_?[sS]ervers *[.\]]|mcp_servers(?:\.[\w."-]+)? *=`,
    read: readToml,
  },
  {
    pattern: `\\b(?:claude|codex|gemini|qwen)[${BLANK}]+mcp[${BLANK}]+add(?:-json)?[${BLANK}]`,
    read: shellReader('config', readAddLine),
  },
  { pattern: `(?:\\[\\s*){${MAX_DEPTH + 1}}`, read: readTooDeep },
  {
    pattern: `[{｛](?=${SPACE}(?:[${QUOTES}#…]|//|/\\*|\\.\\.\\.|[{｛]|[\\w$-]{1,100}${GAP}[:：]))`,
    read: readJson,
  },
  { pattern: `(?:${KEY}|\\bmcpServers${GAP}[:：])${SPACE}[{｛]`, read: readJson },
  { lead: `^${GAP}`, pattern: `${KEY}${GAP}(?:[${QUOTES}\\[［\\d]|true|false)`, read: readJson },
  { lead: `(?:^${GAP}${PROMPT}|\`|[:：]${GAP})`, pattern: LAUNCHER, read: readCommand },
  { pattern: '(?:https?|HTTPS?)://(?:\\[[\\da-f:]+\\])?[^\\s"\'`，。；）”\\]]+', read: readAddress },
]

const ANY_START = starts.map(({ lead = '', pattern }) => `${lead}(${pattern})`).join('|')
const OPENING = new RegExp(`^${SPACE}(?:\`{3}.*${SPACE}|\`)?${PROMPT}`)

function scan(source: Source): Finding[] {
  const { text } = source
  const findings: Finding[] = []
  const pattern = new RegExp(ANY_START, 'gm')
  const opening = OPENING.exec(text)?.[0].length ?? 0
  for (let count = 1, match = pattern.exec(text); match; count++, match = pattern.exec(text)) {
    const kind = match.findLastIndex((group) => group !== undefined)
    const span = { from: pattern.lastIndex - (match[kind]?.length ?? 0), to: pattern.lastIndex }
    if (count > MAX_SNIPPETS) throw source.error(span, 'config-too-many')
    const startsText =
      span.from === opening || (span.from === opening + 1 && /["'<]/.test(text.charAt(opening)))
    const { end = 0, finding } = starts[kind - 1]?.read(source, span, startsText) ?? {}
    if (finding) findings.push(finding)
    pattern.lastIndex = Math.max(end, span.from + 1)
  }
  if (findings.some(({ tier }) => tier === 'config')) return findings
  // On its own, any program can be a server, not only the usual launchers.
  const { finding } = readCommand(source, { from: opening, to: opening }, true)
  return finding?.servers ? [finding] : findings
}

/** The servers in a text that may mix prose, JSON, TOML and command lines. Throws if there are none. */
export function findInText(source: Source): Found[] {
  const findings = scan(source)
  const best = TIERS.find((tier) =>
    findings.some((finding) => finding.tier === tier && (finding.servers?.length || finding.problem)),
  )
  const chosen = findings.filter(({ tier }) => tier === best)
  const problem = chosen.find((finding) => finding.problem)?.problem
  const servers = chosen.flatMap((finding) => finding.servers ?? [])
  if (problem && (servers.length === 0 || best === 'config')) throw new LocatedError(problem)
  if (servers.length === 0) throw source.error({ from: 0, to: 0 }, 'config-no-servers')
  for (const finding of findings) {
    const passedOver =
      finding.problem ?? (finding.tier === 'part' && best !== 'part' ? finding.servers?.[0]?.span : undefined)
    if (passedOver && finding.tier !== 'command') source.note(passedOver, 'repair-unreadable')
  }
  return servers
}
