import type { Outline, Piece } from './outline'

const FENCE = /^ {0,3}(`{3,}|~{3,})(.*)$/gm

const escape = (text: string) => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&#~$|]/g, '\\$&')

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}\n${text}\n${fence}`
}

/** An answer that was cut off inside code would turn the rest of the file into code. */
function closed(text: string): string {
  let open = ''
  for (const [, fence = '', rest = ''] of text.matchAll(FENCE)) {
    if (!open) open = fence.startsWith('`') && rest.includes('`') ? '' : fence
    else if (fence.startsWith(open) && !rest.trim()) open = ''
  }
  return open ? `${text}\n${open}` : text
}

function write(piece: Piece): string {
  if (piece.kind === 'code') return fenced(piece.text)
  if (piece.kind === 'markdown' || piece.kind === 'plain') return closed(piece.text)
  if (piece.kind !== 'fold') return `*${escape(piece.text).trim()}*`
  const inside = [`**${escape(piece.text).trim()}**`, ...piece.pieces.map(write)].join('\n\n')
  return inside.replace(/(^|\r\n?|\n)/g, '$1> ')
}

export function toMarkdown({ title, turns }: Outline): string {
  const blocks = turns.flatMap(({ heading, pieces }) => [`## ${escape(heading)}`, ...pieces.map(write)])
  return `${[`# ${escape(title)}`, ...blocks].join('\n\n')}\n`
}
