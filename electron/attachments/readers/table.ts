import { checkLength } from './reading'

const escaped = (cell: string) =>
  cell
    .trim()
    .replaceAll('|', '\\|')
    .replace(/[\r\n]+/g, '<br>')

/** Rows as a Markdown table, or nothing when every cell is empty. */
export function table(rows: string[][]): string {
  const filled = rows.filter((row) => row.some((cell) => cell.trim()))
  const width = filled.reduce((widest, row) => Math.max(widest, row.length), 0)
  checkLength(width * filled.length)
  // A merged cell is repeated, so tables within tables multiply.
  checkLength(filled.flat().reduce((sum, cell) => sum + cell.length, 0))
  const line = (row: string[]) =>
    `| ${Array.from({ length: width }, (_, column) => escaped(row[column] ?? '')).join(' | ')} |`
  const [head, ...body] = filled
  return head ? [line(head), `|${' --- |'.repeat(width)}`, ...body.map(line)].join('\n') : ''
}
