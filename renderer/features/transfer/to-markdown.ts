import { fenced, inertMarkdown } from './inert-markdown'
import type { Outline, Piece } from './outline'
import { writeTurns } from './write-turns'

const escape = (text: string) => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&#~$|]/g, '\\$&')

/** In a quotation a tab is narrower, which would turn indented code into a paragraph. */
const withoutTabs = (piece: Piece): Piece =>
  piece.kind === 'plain' ? { ...piece, text: piece.text.replaceAll('\t', '    ') } : piece

function write(piece: Piece): string {
  if (piece.kind === 'code') return fenced(piece.text)
  if (piece.kind === 'markdown' || piece.kind === 'plain') return inertMarkdown(piece.text)
  if (piece.kind !== 'fold') return `*${escape(piece.text).trim()}*`
  const inside = [`**${escape(piece.text).trim()}**`, ...piece.pieces.map(withoutTabs).map(write)].join(
    '\n\n',
  )
  return inside.replace(/(^|\r\n?|\n)/g, '$1> ')
}

export async function toMarkdown({ title, turns }: Outline): Promise<string> {
  const blocks = await writeTurns(turns, ({ heading, pieces }) =>
    [`## ${escape(heading)}`, ...pieces.map(write)].join('\n\n'),
  )
  return `${[`# ${escape(title)}`, ...blocks].join('\n\n')}\n`
}
