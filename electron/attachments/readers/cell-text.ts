import { format, getFormatFromId, isDateFormat, isValidFormat, parseDate } from 'numfmt'
import type { Part } from './archive'
import { child, children, isOn, type Element } from './xml'

const DAYS_FROM_1900_TO_1904 = 1462

/** Built-in formats that only East Asian editions write, as the Chinese edition shows them. */
const chineseFormats: [ids: number[], pattern: string][] = [
  [[27, 36, 50, 52, 57], 'yyyy"年"m"月"'],
  [[28, 29, 51, 53, 54, 58], 'm"月"d"日"'],
  [[31], 'yyyy"年"m"月"d"日"'],
  [[32], 'h"时"mm"分"'],
  [[33], 'h"时"mm"分"ss"秒"'],
  [[34, 55], '[$-804]AM/PMh"时"mm"分"'],
  [[35, 56], '[$-804]AM/PMh"时"mm"分"ss"秒"'],
]

/** Pronunciation guides are beside the runs, and so are left out. */
function richText(element: Element | undefined): string {
  return [element, ...children(element, 'r')]
    .map((run) => child(run, 't')?.text ?? '')
    .join('')
    .replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
}

function readPatterns(styles: Element | undefined, locale: string): string[] {
  const custom = new Map(
    children(child(styles, 'numFmts'), 'numFmt').map(({ attributes }) => [
      Number(attributes.numFmtId),
      attributes.formatCode,
    ]),
  )
  return children(child(styles, 'cellXfs'), 'xf').map(({ attributes }) => {
    const id = Number(attributes.numFmtId ?? 0)
    const written =
      custom.get(id) ?? chineseFormats.find(([ids]) => ids.includes(id))?.[1] ?? getFormatFromId(id, locale)
    const pattern = written
      .replaceAll('上午/下午', '[$-804]AM/PM')
      // Chinese editions escape with "!", as in the usual format for units of ten thousand.
      .replaceAll('0!.', '0\\.')
    return isValidFormat(pattern) ? pattern : 'General'
  })
}

/** Gives a function from a cell to the text that a spreadsheet program shows in it. */
export function createCellText(workbook: Element, part: Part, locale: string) {
  const strings: string[] = []
  part.byKind('sharedStrings')?.parse({ si: (item) => strings.push(richText(item)) })
  const patterns = readPatterns(part.byKind('styles')?.parse(), locale)
  const epoch = isOn(child(workbook, 'workbookPr')?.attributes.date1904) ? DAYS_FROM_1900_TO_1904 : 0

  function formatted(value: number, pattern = 'General'): string {
    // A column too narrow for an order number shows 1.38E+13, which would tell the model nothing.
    if (/^(general|@)$/i.test(pattern) && Number.isSafeInteger(value)) return String(value)
    const isDate = epoch && isDateFormat(pattern) && !/\[[hms]+\]/i.test(pattern)
    return format(pattern, isDate ? value + epoch : value).trim()
  }

  return (cell: Element): string => {
    const { t: type, s: style = 0 } = cell.attributes
    const value = child(cell, 'v')?.text
    if (type === 'inlineStr') return richText(child(cell, 'is'))
    if (!value) return ''
    if (type === 's') return strings[Number(value)] ?? ''
    if (type === 'b') return isOn(value) ? 'TRUE' : 'FALSE'
    if (type === 'str' || type === 'e') return value
    const number =
      type === 'd'
        ? Number(parseDate(value.replace('T', ' ').replace('Z', ''))?.value) - epoch
        : Number(value)
    return Number.isNaN(number) ? value : formatted(number, patterns[Number(style)])
  }
}
