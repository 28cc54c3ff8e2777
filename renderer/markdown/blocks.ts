/**
 * Cuts Markdown, a line at a time, into small parts that can each be parsed alone. No cut depends on text
 * that is yet to come, so the result is the same however the text arrives.
 */

export interface Block {
  kind: 'text' | 'list' | 'table' | 'code' | 'math'
  /** A table's first two lines, a fence's language, or the marker of a list's first item. */
  head: string
  /** Whole paragraphs, items, rows or lines. Only the last can still grow. */
  parts: string[]
  /** No further line can join it. */
  isClosed?: boolean
  /** Carries on a paragraph that was too long to keep in one block. */
  continues?: boolean
  /** May hold a link or footnote definition. */
  defines?: boolean
}

export interface Scan {
  blocks: Block[]
  /** The line that has not ended yet. */
  pending: string
  previousLine: string
  /** How far a line must be indented to belong to the open list item, or how far the open fence is. */
  indent: number
  closer?: RegExp
}

export const emptyScan: Scan = { blocks: [], pending: '', previousLine: '', indent: 0 }

const PART_SIZES = { list: 300, table: 300, code: 800 }
const PARAGRAPH_SIZE = 1200

const FENCE = /^(`{3,}(?=[^`]*$)|~{3,})\s*(\S*)/
const MATH = /^(?:\$\$(?!.*\$\$)(?=\s*$|.*[\\=^_])|\\\[(?=\s*$|\s*\\[a-z](?!.*\\\])))/
const HEADING = /^#{1,6}(?:[ \t]|$)/
const RULE = /^([-*_])(?:[ \t]*\1){2,}[ \t]*$/
const UNDERLINE = /^(?:-+|=+)[ \t]*$/
const ITEM = /^([-*+]|\d{1,9}[.)])(?: {1,4}(?=\S)|[ \t]|$)/
const INTERRUPTING_ITEM = /^(?:[-*+]|1[.)])[ \t]+\S/
const DEFINITION = /^[\s>*+\d.)-]*\[.+\]:/

function indentOf(line: string): number {
  let width = 0
  for (const character of /^[ \t]*/.exec(line)?.[0] ?? '') width += character === ' ' ? 1 : 4 - (width % 4)
  return width
}

const cellsOf = (row: string) =>
  row
    .trim()
    .replaceAll(/\\./g, '_')
    .replaceAll(/^\||\|$/g, '')
    .split('|')

function startsTable(header: string, line: string): boolean {
  if (!line.includes('|') || indentOf(header) > 3 || /^\s*(>|\[.+\]:|$)/.test(header)) return false
  const cells = cellsOf(line)
  return cells.every((cell) => /^:?-+:?$/.test(cell.trim())) && cells.length === cellsOf(header).length
}

function append({ parts }: Block, line: string, partSize = Infinity) {
  const last = parts.at(-1)
  if (last === undefined || last.length >= partSize) parts.push(`${line}\n`)
  else parts[parts.length - 1] = `${last}${line}\n`
}

function takeFenced(scan: Scan, block: Block, line: string) {
  const end = scan.closer?.exec(line)
  const content = line.slice(Math.min(scan.indent, line.search(/[^ ]|$/)), end?.index)
  if (!end || content) append(block, content, block.kind === 'code' ? PART_SIZES.code : Infinity)
  if (end) block.isClosed = true
}

const openBlock = ({ blocks }: Scan) => (blocks.at(-1)?.isClosed ? undefined : blocks.at(-1))

function takeLine(scan: Scan, line: string) {
  const open = openBlock(scan)
  if (open?.kind === 'code' || open?.kind === 'math') return takeFenced(scan, open, line)

  const { previousLine } = scan
  scan.previousLine = line
  const indent = indentOf(line)
  const content = line.replace(/^[ \t]+/, '')
  const afterBlank = /^[ \t]*$/.test(previousLine)
  const inParagraph = open?.kind === 'text' && !afterBlank
  const defines = DEFINITION.test(line)

  function add(block: Block, partSize?: number) {
    append(block, line, partSize)
    if (defines) block.defines = true
  }
  function start(kind: Block['kind'], more?: Partial<Block>): Block {
    const block = { kind, head: '', parts: [], ...more }
    scan.blocks.push(block)
    return block
  }

  if (!content) {
    if (open?.kind === 'table') open.isClosed = true
    else if (open) add(open)
    return
  }
  if (open?.kind === 'list' && indent >= scan.indent) return add(open)
  if (indent > 3) return add(open && open.kind !== 'table' ? open : start('text'))

  const [, fence, language] = FENCE.exec(content) ?? []
  if (fence) {
    scan.indent = indent
    scan.closer = new RegExp(`^ {0,3}${fence[0]}{${fence.length},}[ \t]*$`)
    return void start('code', { head: language })
  }
  if (MATH.test(content)) {
    scan.indent = 0
    scan.closer = content.startsWith('$') ? /\$\$\s*$/ : /\\\]\s*$/
    return append(start('math'), content.slice(2))
  }
  if (inParagraph && UNDERLINE.test(content)) {
    open.isClosed = true
    return add(open)
  }
  if (HEADING.test(content) || RULE.test(content)) return add(start('text', { isClosed: true }))

  const [opening, marker] = ITEM.exec(content) ?? []
  if (opening && marker && (!inParagraph || INTERRUPTING_ITEM.test(content) || previousLine[0] === '>')) {
    scan.indent = indent + Math.max(opening.length, marker.length + 1)
    const isSameList = open?.kind === 'list' && open.head.at(-1) === marker.at(-1)
    return add(isSameList ? open : start('list', { head: marker }), PART_SIZES.list)
  }
  if (inParagraph && startsTable(previousLine, line)) {
    const before = open.parts.join('').slice(0, -previousLine.length - 1)
    if (before) open.parts = [before]
    else scan.blocks.pop()
    return void start('table', { head: `${previousLine}\n${line}\n`, parts: [''] })
  }

  const isQuote = content.startsWith('>')
  if (!open || afterBlank || (isQuote && open.kind !== 'text')) return add(start('text'))
  if (open.kind === 'table') return add(open, PART_SIZES.table)
  const isLong = inParagraph && !isQuote && (open.parts[0]?.length ?? 0) > PARAGRAPH_SIZE
  add(isLong ? start('text', { continues: true }) : open)
}

/** Where an overlong line of prose may be broken: at the end of a sentence, outside any inline syntax. */
function sentenceEnd(scan: Scan, line: string): number | undefined {
  if (line.length <= PARAGRAPH_SIZE || !/^(?:[\p{L}“「（]|\*\*\S)/u.test(line)) return undefined
  const kind = openBlock(scan)?.kind ?? 'text'
  if (kind !== 'text' && (kind !== 'list' || scan.previousLine)) return undefined
  const window = line.slice(PARAGRAPH_SIZE, PARAGRAPH_SIZE * 3)
  for (const { index, 0: end } of window.matchAll(/(?:[。！？]|[.!?] )(?=\p{L})/gu)) {
    const before = line.slice(0, PARAGRAPH_SIZE + index + end.length)
    if (before.includes('|')) break
    if ([/\*+/, /`+/, /~~/, /[[\]]/].every((mark) => before.split(mark).length % 2)) return before.length
  }
  return undefined
}

/** Leaves `scan` as it is, and keeps the identity of every block but the last. */
export function advance(scan: Scan, text: string): Scan {
  const blocks = [...scan.blocks]
  const open = openBlock(scan)
  if (open) blocks[blocks.length - 1] = { ...open, parts: [...open.parts] }
  const next = { ...scan, blocks }
  const lines = (scan.pending + text).split('\n')
  for (const [index, whole] of lines.entries()) {
    let line = whole
    for (let end; (end = sentenceEnd(next, line)); line = line.slice(end)) takeLine(next, line.slice(0, end))
    if (index < lines.length - 1) takeLine(next, line.replace(/\r$/, ''))
    else next.pending = line
  }
  return next
}
