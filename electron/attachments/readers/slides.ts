import type { Part } from './archive'
import { drawnText, linkedGraphic, picture } from './drawings'
import { paragraphs, type Reading, type ReadOptions } from './reading'
import { table } from './table'
import { child, children, isOn, outermost, type Element } from './xml'

const FURNITURE = new Set(['sldNum', 'dt', 'ftr', 'hdr', 'sldImg'])

const role = (shape: Element) => child(shape, 'nvSpPr', 'nvPr', 'ph')?.attributes.type ?? ''
const isTitle = (shape: Element) => ['title', 'ctrTitle'].includes(role(shape))

function shapeText(shape: Element): string {
  return children(child(shape, 'txBody'), 'p')
    .flatMap((paragraph) => {
      const text = drawnText(paragraph)
      const level = Math.min(Number(child(paragraph, 'pPr')?.attributes.lvl ?? 0), 8)
      if (!text.trim()) return []
      return level > 0 ? `${'  '.repeat(level - 1)}- ${text}` : text
    })
    .join('\n')
}

function slideTable(element: Element): string {
  const rows: string[][] = []
  for (const row of children(element, 'tr')) {
    const cells: string[] = []
    for (const cell of children(row, 'tc')) {
      if (isOn(cell.attributes.hMerge)) cells.push(cells.at(-1) ?? '')
      else if (isOn(cell.attributes.vMerge)) cells.push(rows.at(-1)?.[cells.length] ?? '')
      else cells.push(shapeText(cell))
    }
    rows.push(cells)
  }
  return table(rows)
}

function content(shape: Element, part: Part): string | undefined {
  if (shape.name === 'sp') return FURNITURE.has(role(shape)) ? undefined : shapeText(shape)
  if (shape.name === 'pic') return picture(child(shape, 'nvPicPr', 'cNvPr')?.attributes.descr)
  const data = child(shape, 'graphic', 'graphicData')
  const grid = child(data, 'tbl')
  return grid ? slideTable(grid) : linkedGraphic(data, part)
}

function slide(part: Part, number: number): string {
  const root = part.parse()
  const shapes = outermost(root, 'sp', 'pic', 'graphicFrame')
  const title = shapes.filter(isTitle).map(shapeText).join(' ').replaceAll('\n', ' ').trim()
  const hidden = isOn(root.attributes.show ?? '1') ? '' : ' (hidden)'
  const noteShapes = outermost(part.byKind('notesSlide')?.parse(), 'sp')
  const notes = paragraphs(noteShapes.map((shape) => content(shape, part)))
  return paragraphs([
    `## Slide ${number}${hidden}${title && `: ${title}`}`,
    ...shapes.filter((shape) => !isTitle(shape)).map((shape) => content(shape, part)),
    notes && `Speaker notes: ${notes}`,
  ])
}

export function readSlides(root: Element, part: Part, options: ReadOptions): Reading {
  // This list is the order of the show. The numbers in the parts' names are not.
  const slides = children(child(root, 'sldIdLst'), 'sldId').map(({ attributes }, index, all) => {
    const slidePart = part.byId(attributes['r:id'])
    if (!slidePart) throw new Error(`Slide ${index + 1} is missing.`)
    options.onProgress(index / all.length)
    return slide(slidePart, index + 1)
  })
  return { text: paragraphs(slides), notes: [] }
}
