import type { Part } from './archive'
import { linkedGraphic, picture } from './drawings'
import { createListNumbers } from './list-numbers'
import { paragraphs, type Reading } from './reading'
import { table } from './table'
import { child, children, isOn, outermost, valueAt, type Element } from './xml'

const MOST_COLUMNS = 63
const DEEPEST_LEVEL = 8

/** Elements that stand for fixed text. Deleted text, settings and pronunciation guides stand for none. */
const fixed = new Map([
  ['tab', '\t'],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
  ['del', ''],
  ['moveFrom', ''],
  ['pPr', ''],
  ['rt', ''],
])

/** The parts of an equation, whose meaning would change if they were run together. */
const brackets = new Map([
  ['num', ['(', ')/']],
  ['den', ['(', ')']],
  ['sup', ['^(', ')']],
  ['sub', ['_(', ')']],
  ['rad', ['√(', ')']],
  ['d', ['(', ')']],
])

const scripts = new Map<string | undefined, string>([
  ['superscript', 'sup'],
  ['subscript', 'sub'],
])

function createStyles(root: Element | undefined) {
  const styles = new Map(children(root, 'style').map((style) => [style.attributes.styleId, style]))
  /** A paragraph, its style, and the styles that this is based on. */
  return (paragraph: Element): Element[] => {
    const chain = [paragraph]
    let style = styles.get(valueAt(paragraph, 'pPr', 'pStyle'))
    for (; style && !chain.includes(style); style = styles.get(valueAt(style, 'basedOn'))) chain.push(style)
    return chain
  }
}

/** By name, not id: Chinese Word and WPS give the heading styles ids such as "2". */
function headingLevel(chain: Element[]): number | undefined {
  for (const source of chain) {
    const name = valueAt(source, 'name')?.toLowerCase() ?? ''
    const outline = valueAt(source, 'pPr', 'outlineLvl')
    if (outline) return Number(outline) <= DEEPEST_LEVEL ? Number(outline) + 1 : undefined
    if (/^heading [1-9]$/.test(name)) return Number(name.at(-1))
    if (name === 'title') return 1
  }
  return undefined
}

export function readWord(root: Element, main: Part): Reading {
  const chainOf = createStyles(main.byKind('styles')?.parse())
  const nextLabel = createListNumbers(main.byKind('numbering')?.parse())

  function run(element: Element, part: Part): string {
    const has = (name: string) => child(element, 'rPr', name) && isOn(valueAt(element, 'rPr', name) ?? '1')
    if (has('vanish')) return ''
    const text = inside(element, part)
    if (has('strike') && text.trim()) return `~~${text}~~`
    const tag = scripts.get(valueAt(element, 'rPr', 'vertAlign'))
    return tag && text.trim() && !text.startsWith('[^') ? `<${tag}>${text}</${tag}>` : text
  }

  function inline(element: Element, part: Part): string {
    const { name, attributes } = element
    switch (name) {
      case 't':
        return element.text
      case 'r':
        return run(element, part)
      case 'footnoteReference':
      case 'endnoteReference':
        return `[^${name.replace('Reference', '')}${attributes.id}]`
      case 'hyperlink': {
        const address = part.address(attributes['r:id'])
        return address ? `[${inside(element, part)}](${address})` : inside(element, part)
      }
      case 'txbxContent':
        return `\n${blocks(element, part)}\n`
      case 'drawing': {
        const text = linkedGraphic(outermost(element, 'graphicData')[0], part) ?? inside(element, part).trim()
        return text ? `\n${text}\n` : picture(outermost(element, 'docPr')[0]?.attributes.descr)
      }
    }
    const text = fixed.get(name) ?? inside(element, part)
    return text && (brackets.get(name)?.join(text) ?? text)
  }

  function inside(element: Element, part: Part): string {
    return element.children.map((inner) => inline(inner, part)).join('')
  }

  function paragraph(element: Element, part: Part): string {
    const chain = chainOf(element)
    const listSetting = (name: string) =>
      chain.map((source) => valueAt(source, 'pPr', 'numPr', name)).find(Boolean)
    const text = inside(element, part).trim()
    if (!text && child(element, 'pPr', 'rPr', 'del')) return ''
    const depth = Math.min(Number(listSetting('ilvl') ?? 0), DEEPEST_LEVEL)
    const label = nextLabel(listSetting('numId'), depth)
    const level = headingLevel(chain)
    const labelled = label ? `${label} ${text}` : text
    if (!text) return ''
    if (level) return `${'#'.repeat(Math.min(level, 6))} ${labelled}`
    return label ? '    '.repeat(depth) + labelled : text
  }

  function grid(element: Element, part: Part): string {
    const rows: string[][] = []
    const repeated = (text: string, times: string | number) =>
      Array.from({ length: Math.min(Number(times), MOST_COLUMNS) }, () => text)
    for (const row of outermost(element, 'tr')) {
      const cells = repeated('', valueAt(row, 'trPr', 'gridBefore') ?? 0)
      for (const cell of outermost(row, 'tc')) {
        const merge = child(cell, 'tcPr', 'vMerge')
        const continues = merge && merge.attributes.val !== 'restart'
        const text = continues ? (rows.at(-1)?.[cells.length] ?? '') : blocks(cell, part)
        cells.push(...repeated(text, valueAt(cell, 'tcPr', 'gridSpan') ?? 1))
      }
      rows.push(cells)
    }
    return table(rows)
  }

  function blocks(parent: Element, part: Part): string {
    return paragraphs(
      outermost(parent, 'p', 'tbl').map((block) => (block.name === 'p' ? paragraph : grid)(block, part)),
    )
  }

  function notes(kind: string): string[] {
    const part = main.byKind(`${kind}s`)
    if (!part) return []
    return children(part.parse(), kind).map((note) => {
      const text = blocks(note, part)
      return text && `[^${kind}${note.attributes.id}]: ${text}`
    })
  }

  return { text: paragraphs([blocks(root, main), ...notes('footnote'), ...notes('endnote')]), notes: [] }
}
