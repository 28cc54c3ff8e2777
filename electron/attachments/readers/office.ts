import { ProblemError } from '@shared/problem'
import { openArchive, type Part } from './archive'
import type { Reading, ReadOptions } from './reading'
import { readSlides } from './slides'
import { readWord } from './word'
import { readWorkbook } from './workbook'
import type { Element } from './xml'

/** By the name of the main part's root element. */
const readers = new Map<string, (root: Element, part: Part, options: ReadOptions) => Reading>([
  ['document', readWord],
  ['workbook', readWorkbook],
  ['presentation', readSlides],
])

/** What a document still gives when it is nothing but scanned pages. */
const WORDLESS = /\[Image(?:(?!\[Image)[^\]])*\]|^## Slide \d+$/gm

export function readOffice(bytes: Uint8Array, options: ReadOptions): Reading {
  const part = openArchive(bytes).byKind('officeDocument')
  const root = part?.parse()
  const read = root && readers.get(root.name)
  if (!part || !root || !read) throw new ProblemError({ code: 'attachment-unsupported' })
  const reading = read(root, part, options)
  if (reading.text && !reading.text.replace(WORDLESS, '').trim())
    throw new ProblemError({ code: 'attachment-pictures' })
  return reading
}
