import { child, children, valueAt, type Element } from './xml'

const DIGITS = '〇一二三四五六七八九'
const ROMAN_DIGITS = ['', 'a', 'aa', 'aaa', 'ab', 'b', 'ba', 'baa', 'baaa', 'ac']
const ROMAN_PLACES = ['IVX', 'XLC', 'CDM', 'M??']

const digitsOf = (number: number) => Array.from(String(number), Number)

function chinese(number: number): string {
  const spelled = digitsOf(number)
    .map((digit, at, all) => (digit ? DIGITS.charAt(digit) + ' 十百千'.charAt(all.length - 1 - at) : '零'))
    .join('')
  return spelled
    .trim()
    .replace(/零+/g, '零')
    .replace(/(?<=.)零$/, '')
    .replace(/^一十/, '十')
}

function roman(number: number): string {
  return digitsOf(number)
    .map((digit, at, all) =>
      ROMAN_DIGITS[digit]?.replace(
        /./g,
        (slot) => ROMAN_PLACES[all.length - 1 - at]?.['abc'.indexOf(slot)] ?? '',
      ),
    )
    .join('')
}

const letter = (number: number) =>
  String.fromCharCode(65 + ((number - 1) % 26)).repeat(Math.ceil(number / 26))
const oneOf = (signs: string) => (number: number) => signs[number - 1] ?? String(number)

const spellings = new Map<string | undefined, (number: number) => string>([
  ['none', () => ''],
  ['decimalZero', (number) => String(number).padStart(2, '0')],
  ['upperLetter', letter],
  ['lowerLetter', (number) => letter(number).toLowerCase()],
  ['upperRoman', roman],
  ['lowerRoman', (number) => roman(number).toLowerCase()],
  ['chineseCounting', chinese],
  ['chineseCountingThousand', chinese],
  ['japaneseCounting', chinese],
  ['taiwaneseCountingThousand', chinese],
  ['ideographTraditional', oneOf('甲乙丙丁戊己庚辛壬癸')],
  ['decimalEnclosedCircle', oneOf('①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳')],
  ['decimalEnclosedCircleChinese', oneOf('①②③④⑤⑥⑦⑧⑨⑩')],
])

export function spell(number: number, format: string | undefined): string {
  const spelling = number > 0 && number < 4000 ? spellings.get(format) : undefined
  return (spelling ?? String)(number)
}

/**
 * Word stores no list numbers, only the rules for them, yet a contract refers to its clauses by number.
 * The function returned gives the label of each list paragraph, when called in document order.
 */
export function createListNumbers(numbering: Element | undefined) {
  const byAttribute = (name: string, id: string) =>
    new Map(children(numbering, name).map((element) => [element.attributes[id], element]))
  const lists = byAttribute('num', 'numId')
  const definitions = byAttribute('abstractNum', 'abstractNumId')
  const counts = new Map<Element, number[]>()
  const begun = new Set<string>()

  return (listId: string | undefined, depth: number): string | undefined => {
    const list = lists.get(listId)
    const definition = definitions.get(valueAt(list, 'abstractNumId'))
    if (!list || !definition) return undefined
    const at = (parent: Element, name: string, level: number) =>
      children(parent, name).find(({ attributes }) => Number(attributes.ilvl) === level)
    const rule = (level: number) =>
      child(at(list, 'lvlOverride', level), 'lvl') ?? at(definition, 'lvl', level)
    const start = (level: number) => Number(valueAt(rule(level), 'start') ?? 1)

    // Lists with one definition count on from each other, unless one says where it starts.
    const count = (counts.get(definition) ?? []).slice(0, depth + 1)
    const restart = begun.has(`${listId}/${depth}`)
      ? undefined
      : valueAt(at(list, 'lvlOverride', depth), 'startOverride')
    begun.add(`${listId}/${depth}`)
    count[depth] = restart ? Number(restart) : (count[depth] ?? start(depth) - 1) + 1
    counts.set(definition, count)

    if (valueAt(rule(depth), 'numFmt') === 'bullet') return '-'
    return valueAt(rule(depth), 'lvlText')?.replace(/%([1-9])/g, (_, place: string) => {
      const level = Number(place) - 1
      const format = child(rule(depth), 'isLgl') ? 'decimal' : valueAt(rule(level), 'numFmt')
      return spell(count[level] ?? start(level), format)
    })
  }
}
