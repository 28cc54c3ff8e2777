import type { Part } from './archive'
import { paragraphs } from './reading'
import { table } from './table'
import { child, children, outermost, type Element } from './xml'

export function drawnText(paragraph: Element | undefined): string {
  return outermost(paragraph, 't', 'br')
    .map(({ name, text }) => (name === 'br' ? '\n' : text))
    .join('')
}

export function picture(description: string | undefined): string {
  return description?.trim() ? `[Image: ${description.trim().replace(/\s+/g, ' ')}]` : '[Image]'
}

function points(series: Element | undefined, ...names: string[]): Map<string | undefined, string> {
  const source = series?.children.find(({ name }) => names.includes(name))
  // Of several levels of categories, the first is the innermost.
  const found = outermost(outermost(source, 'lvl')[0] ?? source, 'pt')
  return new Map(found.map((point) => [point.attributes.idx, child(point, 'v')?.text ?? '']))
}

function chart(root: Element): string {
  const series = outermost(root, 'ser')
  const categories = points(series[0], 'cat', 'xVal')
  const columns = series.map((one) => points(one, 'val', 'yVal'))
  const indexes = new Set(columns.flatMap((column) => [...column.keys()]))
  return paragraphs([
    `[Chart] ${drawnText(child(root, 'chart', 'title'))}`.trim(),
    table([
      ['Category', ...series.map((one) => outermost(child(one, 'tx'), 'v')[0]?.text ?? '')],
      ...[...indexes].map((index) => [categories, ...columns].map((column) => column.get(index) ?? '')),
    ]),
  ])
}

/** The data of a chart or the words of a SmartArt diagram, which are kept in parts of their own. */
export function linkedGraphic(graphicData: Element | undefined, part: Part): string | undefined {
  const chartPart = part.byId(child(graphicData, 'chart')?.attributes['r:id'])
  if (chartPart) return chart(chartPart.parse())
  const diagram = part.byId(child(graphicData, 'relIds')?.attributes['r:dm'])?.parse()
  return (
    diagram &&
    children(child(diagram, 'ptLst'), 'pt')
      .map((point) => children(child(point, 't'), 'p').map(drawnText).join(' '))
      .flatMap((text) => (text.trim() ? `- ${text}` : []))
      .join('\n')
  )
}
