import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseTypedNumber } from './typed-number'

test.each([
  [' 42 ', 42],
  ['１２。５', 12.5],
  ['－３', -3],
  ['−0.5', -0.5],
  ['+7', 7],
  ['.5', 0.5],
  ['5.', 5],
  ['1e3', 1000],
  ['1,234', 1234],
  ['１，２３４．５', 1234.5],
  ['1.234', 1.234],
  ['0,125', 0.125],
  ['12,5', 12.5],
  ['1.234,5', 1234.5],
  ['1.234.567', 1_234_567],
  ["1'234.5", 1234.5],
  ['\u200e12', 12],
])('%s is %d', (text, value) => {
  expect(parseTypedNumber(text)).toBe(value)
})

test.each([
  '',
  '-',
  'abc',
  '12abc',
  '0x10',
  '1,2,3',
  '1 2',
  '1.2.3',
  '10²',
  '½',
  '50%',
  'Infinity',
  '1e999',
  '--1',
])('"%s" is not a number', (text) => expect(parseTypedNumber(text)).toBeUndefined())

test('reads back what JavaScript and each locale write', () => {
  const hundredths = fc.integer({ min: -1e12, max: 1e12 }).map((count) => count / 100)
  fc.assert(
    fc.property(
      hundredths,
      fc.constantFrom('en', 'zh-CN', 'de', 'fr', 'de-CH', 'zh-u-nu-fullwide'),
      (value, locale) => {
        expect(parseTypedNumber(String(value))).toBe(value)
        expect(parseTypedNumber(value.toLocaleString(locale, { minimumFractionDigits: 2 }))).toBe(value)
      },
    ),
    { numRuns: 500 },
  )
})
