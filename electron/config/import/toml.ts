import moo from 'moo'
import { parse, TomlError } from 'smol-toml'
import { meaningOf } from '../dialects'
import { MAX_DEPTH } from '../syntax/parse'
import type { Source, Span } from '../syntax/source'
import { PATH_START, readString, withoutInvisible } from '../syntax/strings'
import { BLANK } from '../syntax/tokens'
import { toNode, type Node } from '../syntax/tree'

const lexer = moo.compile({
  newline: { match: /\r\n?|\n/, lineBreaks: true },
  space: new RegExp(`[${BLANK}]+`),
  comment: /#.*/,
  literal: { match: /"""[^]*?(?:"{3,5}|(?![^]))|'''[^]*?(?:'{3,5}|(?![^]))|'[^'\r\n]*'/, lineBreaks: true },
  string: [
    new RegExp(String.raw`"${PATH_START}[^"\r\n]*"(?= *(?:[,\]}#]|$))`),
    /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"/,
  ],
  curly: /[“”][^“”\r\n]*[“”]/,
  unclosed: /["'“”].*/,
  open: /[[{]/,
  close: /[\]}]/,
  word: /[\w.+:-]+/,
  other: { match: /[^]/, lineBreaks: true },
})

const STATEMENT = /^(?:$|#|\[(?![^\]]*\]\()|(?:[\p{L}\p{N}_.\s-]|"[^"]*"|'[^']*')+=)/u
const SERVER_HEADER = /^\[\s*mcp_?servers\s*\.\s*(?:"([^"]*)"|'([^']*)'|([^\s.\]]+))/i
const NUMBER = /^[+-]?\d+(?:\.\d+)?$/

/** The TOML that starts at `start`, up to the first line of prose, with the slips of a paste put right. */
function isolate(source: Source, start: number) {
  const headers = new Map<string, Span>()
  const pieces: string[] = []
  let [depth, atLineStart, inValue, dots] = [0, true, false, 0]
  for (const { type, text, offset } of lexer.reset(source.text.slice(start))) {
    const span = { from: start + offset, to: start + offset + text.length }
    if (type === 'newline' && depth === 0) [atLineStart, inValue, dots] = [true, false, 0]
    else if (atLineStart && type !== 'space') {
      atLineStart = false
      const line = /.*/.exec(source.text.slice(span.from, span.from + 500))?.[0] ?? ''
      const isMistyped = meaningOf(text) && /^\w+ *(?:$|[:：]? *["'[{])/.test(line)
      if (!STATEMENT.test(withoutInvisible(line)) && !isMistyped)
        return { toml: pieces.join(''), headers, end: span.from }
      const name = SERVER_HEADER.exec(line)?.slice(1).find(Boolean)
      if (name && !headers.has(name)) headers.set(name, span)
    }
    inValue ||= text === '='
    if (type === 'open') depth++
    if (type === 'close') depth--
    if (type === 'word' && !inValue) dots += text.split('.').length - 1
    if (depth + dots > MAX_DEPTH) throw source.error(span, 'config-too-deep')

    if (type === 'space' && /[^ \t]/.test(text)) {
      source.note(span, 'repair-invisible')
      pieces.push(' ')
    } else if (type === 'string' || type === 'curly') {
      const { value, note, badEscape } = readString(text.slice(1, -1))
      if (type === 'curly') source.note(span, 'repair-quotes')
      if (note) source.note(span, note)
      // TOML has escapes that JSON lacks, so the last word on those is the TOML parser's.
      pieces.push(badEscape ? text : JSON.stringify(value))
    } else if (inValue && NUMBER.test(text)) pieces.push(`"${text}"`)
    else pieces.push(type === 'newline' ? '\n' : text)
  }
  return { toml: pieces.join(''), headers, end: source.text.length }
}

/** Reads Codex's tables. The parser gives no positions, so all of a server is placed at its header. */
export function parseToml(source: Source, start: number): { root: Node; end: number } {
  const { toml, headers, end } = isolate(source, start)
  const whole = { from: start, to: start + 1 }
  try {
    const tables = parse(toml, { integersAsBigInt: 'asNeeded' })
    const items = Object.entries(tables.mcp_servers ?? tables.mcpServers ?? {}).map(([key, table]) => {
      const span = headers.get(key) ?? whole
      return { ...span, key, keySpan: span, value: toNode(table, span) }
    })
    const servers = {
      ...whole,
      key: 'mcp_servers',
      keySpan: whole,
      value: { ...whole, kind: 'object' as const, items },
    }
    return { root: { ...whole, kind: 'object', items: [servers] }, end }
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    const lines = source.text
      .slice(start, end)
      .trimEnd()
      .split(/(?<=\n|\r(?!\n))/)
    const from = start + lines.slice(0, Math.min(error.line, lines.length) - 1).join('').length
    const failure = source.error({ from, to: from + 1 }, 'config-toml')
    failure.problem.detail = error.message.split('\n', 1)[0]
    throw failure
  }
}
