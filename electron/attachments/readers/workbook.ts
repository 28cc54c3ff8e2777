import type { ProblemCode } from '@shared/problem'
import type { Part } from './archive'
import { createCellText } from './cell-text'
import { checkLength, paragraphs, type Reading, type ReadOptions } from './reading'
import { table } from './table'
import { child, children, isOn, type Element } from './xml'

/** Texts by row and column, which count from 1. Only cells that show something are here. */
type Cells = Map<number, Map<number, string>>

function position(reference = '') {
  const [, letters = '', digits = ''] = /^([A-Z]*)(\d*)/.exec(reference) ?? []
  const column = Array.from(letters).reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0)
  return { column, row: Number(digits) }
}

const ascending = (numbers: Iterable<number>) => [...new Set(numbers)].sort((a, b) => a - b)

/** The numbers of a sorted list that lie in a range, found without walking either. */
function between(sorted: number[], first: number, last: number): number[] {
  function countBelow(limit: number) {
    let [low, high] = [0, sorted.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((sorted[middle] ?? limit) < limit) low = middle + 1
      else high = middle
    }
    return low
  }
  return sorted.slice(countBelow(first), countBelow(last + 1))
}

/** A merged cell's value belongs to every row and column that it covers. A title alone in its row is said once. */
function spread(cells: Cells, range: string, rows: number[], columns: number[]) {
  const [from, to] = [position(range), position(range.split(':')[1])]
  const firstRow = cells.get(from.row)
  const text = firstRow?.get(from.column)
  if (!text || (firstRow?.size === 1 && from.row === to.row)) return
  for (const row of between(rows, from.row, to.row))
    for (const column of between(columns, from.column, to.column)) cells.get(row)?.set(column, text)
}

export function readWorkbook(root: Element, part: Part, options: ReadOptions): Reading {
  const cellText = createCellText(root, part, options.locale)
  const notes = new Set<ProblemCode>()
  let length = 0

  function shown(cell: Element): string {
    const formula = child(cell, 'f')
    // A formula whose value is the empty text has been calculated.
    if (!formula || child(cell, 'v')?.text || ['str', 'inlineStr'].includes(cell.attributes.t ?? ''))
      return cellText(cell)
    notes.add('attachment-uncalculated')
    return `=${formula.text}`
  }

  function sheetTable(sheet: Part): string {
    const cells: Cells = new Map()
    const merges: string[] = []
    const hiddenRows = new Set<number>()
    const hiddenColumns: Element['attributes'][] = []
    let row = 0
    sheet.parse({
      col: ({ attributes }) => isOn(attributes.hidden) && hiddenColumns.push(attributes),
      mergeCell: ({ attributes }) => merges.push(attributes.ref ?? ''),
      row(element) {
        row = Number(element.attributes.r ?? row + 1)
        if (isOn(element.attributes.hidden)) hiddenRows.add(row)
        let column = 0
        for (const cell of children(element, 'c')) {
          column = position(cell.attributes.r).column || column + 1
          const text = shown(cell)
          if (!text.trim()) continue
          checkLength((length += text.length + ' | '.length))
          cells.set(row, (cells.get(row) ?? new Map<number, string>()).set(column, text))
        }
      },
    })

    const allColumns = ascending(cells.values().flatMap((cellsOfRow) => cellsOfRow.keys()))
    const rows = ascending(cells.keys()).filter((number) => !hiddenRows.has(number))
    const columns = allColumns.filter(
      (number) => !hiddenColumns.some(({ min, max }) => number >= Number(min) && number <= Number(max)),
    )
    if (rows.length < cells.size || columns.length < allColumns.length) notes.add('attachment-hidden-cells')
    checkLength(rows.length * columns.length)
    for (const range of merges) spread(cells, range, rows, columns)
    return table(rows.map((number) => columns.map((column) => cells.get(number)?.get(column) ?? '')))
  }

  const sheets = children(child(root, 'sheets'), 'sheet').map(({ attributes }, index, all) => {
    options.onProgress(index / all.length)
    if ((attributes.state ?? 'visible') !== 'visible') {
      notes.add('attachment-hidden-cells')
      return ''
    }
    const sheet = part.byId(attributes['r:id'])
    if (!sheet) throw new Error(`The sheet ${attributes.name} is missing.`)
    const text = sheetTable(sheet)
    return text && `## Sheet: ${attributes.name}\n\n${text}`
  })
  return { text: paragraphs(sheets), notes: [...notes].map((code) => ({ code })) }
}
