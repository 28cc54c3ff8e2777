import { comparisonOf } from './branches'
import type { Message } from './message'
import type { Spending } from './usage'

/** One message, or all the columns of a comparison. */
export type Row = [Message, ...Message[]]

/** What the window knows of the start of a long transcript, of which it holds only the end. */
export interface Earlier {
  /** In rows. */
  count: number
  spent: Spending[]
  /** The stretch that was last asked for, in whole turns, and the number of its first row. */
  rows: Row[]
  from: number
}

export function rowsOf(messages: Message[]): Row[] {
  const rows: Row[] = []
  for (const message of messages) {
    const [comparison, last] = [comparisonOf(message), rows.at(-1)]
    if (last && comparison && comparison === comparisonOf(last[0])) last.push(message)
    else rows.push([message])
  }
  return rows
}

/** Rows that stay in the stretch stay the same objects, so that they are not drawn again. */
export function moveStretch(before: Earlier, from: number, rows: Row[]): Earlier {
  return { ...before, from, rows: rows.map((row, at) => before.rows[from + at - before.from] ?? row) }
}
