import remend from 'remend'
import { advance, emptyScan, type Block, type Scan } from './blocks'

/** A part that cannot be cut, such as one huge quotation, is redrawn ever less often past this size. */
const LARGE_PART = 4000
const GROWTH_PER_REDRAW = 1 / 32

/** Lines whose meaning the next few characters decide: bare markers, fences and link definitions. */
const UNDECIDED =
  /^(?:[\s>#*_+=~`$|:\\\d.)-]*(?:\[[ x]?\]?\s*)?$|[\s>]*(?:```|~~~)|\[[^\]]*\]?$|\[[^^][^\]]*\]:)/
const UNFINISHED = /`$|\$\$|\\[([]|\$(?=[\\a-z].{0,80}$|$)/i
const CLOSED_SPANS = /`[^`]+(?:`|$)|\$\$.+?\$\$|(?<!\$)\$[^$]+\$|\\\(.*?\\\)|\\\[.*?\\\]/g

/** The line as it will most likely look once its open syntax is closed. */
function mend(line: string): string {
  const end = line.replaceAll(CLOSED_SPANS, (span) => ' '.repeat(span.length)).search(UNFINISHED)
  const settled = (end < 0 ? line : line.slice(0, end)).replace(/(?:[\s*_~\\]{1,8}|!?\[\^?|!\[[^)]*)$/, '')
  return remend(settled.replace(/\[([^[\]]*)\]$/, '[$1'), {
    linkMode: 'text-only',
    katex: false,
    htmlTags: false,
    singleTilde: false,
    comparisonOperators: false,
  })
}

/** Shows the unfinished line, unless it would first appear as one thing and then turn into another. */
function preview(scan: Scan): Block[] {
  const { blocks, pending, previousLine } = scan
  const last = blocks.at(-1)
  const open = last?.isClosed ? undefined : last
  const showing = (line: string) => advance({ ...scan, pending: '' }, `${line}\n`).blocks
  const part = open?.parts.at(-1) ?? ''
  if (pending.length + part.length > LARGE_PART && pending.length > 100) return showing(pending)

  const inNestedFence = (part.match(/^[ \t>]*(?:```|~~~)/gm)?.length ?? 0) % 2
  if (open?.kind === 'code' || open?.kind === 'math' || inNestedFence)
    return /^[\s>`~$\\]*$/.test(pending) ? blocks : showing(pending)

  // A table's header is only known for one when the line below it is complete.
  if (open?.kind !== 'table' && !/^\s*\|/.test(part.split('\n').at(-3) ?? '')) {
    if (open && /^\s*\|/.test(previousLine) && /^[\s|:-]*$/.test(pending))
      return blocks.with(-1, { ...open, parts: open.parts.with(-1, part.slice(0, -previousLine.length - 1)) })
    if (/^\s*\|/.test(pending) && !/^\s*\|/.test(previousLine)) return blocks
  }
  return UNDECIDED.test(pending) ? blocks : showing(mend(pending))
}

/** Gives the blocks of a text, and reads only what was added since the last call. */
export function createReader() {
  let read = ''
  let scan = emptyScan
  let shown: Block[] = []

  return (text: string, isStreaming: boolean): Block[] => {
    // Comparing a slice is a `memcmp`, where `startsWith` goes a character at a time.
    if (text.slice(0, read.length) !== read) [read, scan] = ['', emptyScan]
    const openSize = scan.pending.length + (scan.blocks.at(-1)?.parts.at(-1)?.length ?? 0)
    const added = text.slice(read.length)
    if (isStreaming && openSize > LARGE_PART && added.length < openSize * GROWTH_PER_REDRAW) return shown

    // A slice would keep the whole of this version of the text in memory.
    scan = advance(scan, structuredClone(added))
    read = text
    if (isStreaming) shown = preview(scan)
    else shown = scan.pending ? advance(scan, '\n').blocks : scan.blocks
    return shown
  }
}
