/** Ways of writing a number, each as its grouping and decimal marks. The first that fits is taken. */
const styles: [pattern: RegExp, grouping: RegExp][] = [
  [/^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i, /(?!)/g],
  [/^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/, /,/g],
  [/^[1-9]\d{0,2}([ '’_]\d{3})+([.,]\d*)?$/, /[ '’_]/g],
  [/^[1-9]\d{0,2}((\.\d{3})+,\d+|(\.\d{3}){2,})$/, /\./g],
  [/^\d+,\d+$/, /(?!)/g],
]

/**
 * Reads a number as people type it: full-width digits, a Chinese full stop, grouped thousands or a decimal
 * comma. `1,234` is a thousand and more, as it is in English and Chinese.
 */
export function parseTypedNumber(typed: string): number | undefined {
  // Only full-width forms are folded: all of NFKC would read 10² as 102.
  const plain = typed
    .replace(/[！-～]/g, (character) => character.normalize('NFKC'))
    .replace(/\p{Cf}/gu, '')
    .replace(/\s/g, ' ')
    .replaceAll('。', '.')
    .trim()
  const [, sign = '', digits = ''] = /^([+\-−–]?) ?(.*)$/.exec(plain) ?? []
  const grouping = styles.find(([pattern]) => pattern.test(digits))?.[1]
  if (!grouping) return undefined
  const size = Number(digits.replace(grouping, '').replace(',', '.'))
  if (!Number.isFinite(size)) return undefined
  return sign && sign !== '+' && size ? -size : size
}
