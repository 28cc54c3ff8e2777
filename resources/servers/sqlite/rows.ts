import type { SQLOutputValue, StatementSync } from 'node:sqlite'
import { wholeCharacters } from '@shared/whole-characters'

const MOST_ROWS = 500
const MOST_CHARACTERS = 50_000
const LONGEST_TEXT = 4000
const LONGEST_BLOB = 256

/** What JSON cannot hold exactly becomes text. */
function toJson(value: SQLOutputValue): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value)
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value)
  if (value instanceof Uint8Array) {
    const hex = Buffer.from(value.subarray(0, LONGEST_BLOB)).toString('hex')
    return { [value.length > LONGEST_BLOB ? 'hexStart' : 'hex']: hex, bytes: value.length }
  }
  if (value && value.length > LONGEST_TEXT) {
    return { textStart: wholeCharacters(value, LONGEST_TEXT), characters: value.length }
  }
  return value
}

/** JSON, with rows as arrays, so that two columns of one name both appear. */
export function describeRows(statement: StatementSync): string {
  statement.setReadBigInts(true)
  statement.setReturnArrays(true)
  const columns = statement.columns().map(({ name }) => name)
  const rows: unknown[][] = []
  let size = 0
  for (const values of statement.iterate()) {
    const row = Object.values(values).map(toJson)
    size += JSON.stringify(row).length
    if (rows.length === MOST_ROWS || size > MOST_CHARACTERS) {
      const cut = `There are more rows than these ${rows.length}. Use LIMIT and OFFSET, or fewer columns.`
      return JSON.stringify({ cut, columns, rows })
    }
    rows.push(row)
  }
  return JSON.stringify({ columns, rows })
}
