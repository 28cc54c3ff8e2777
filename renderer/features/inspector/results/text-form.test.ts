import fc from 'fast-check'
import { expect, test } from 'vitest'
import { imageAddresses, layOutJson, looksLikeMarkdown } from './text-form'

test('JSON is laid out with its numbers as written and its Chinese readable', () => {
  expect(layOutJson('{"id":1234567890123456789,"price":1.50,"city":"\\u5317\\u4eac"}')).toBe(
    '{\n  "id": 1234567890123456789,\n  "price": 1.50,\n  "city": "北京"\n}',
  )
  fc.assert(
    fc.property(fc.json({ maxDepth: 3 }), (json) => {
      expect(JSON.parse(layOutJson(`[${json}]`))).toEqual([JSON.parse(json)])
    }),
  )
})

test.each(['42', "[{'python': True}]", '{"cut": ', '['.repeat(500) + ']'.repeat(500)])(
  '%# is not laid out',
  (text) => {
    expect(layOutJson(text)).toBeUndefined()
  },
)

test.each([
  ['## 天气\n晴', true],
  ['| a | b |\n|---|---|\n| 1 | 2 |', true],
  ['It is **hot**', true],
  ['[FILE] a_b_c.txt\n[DIR] src', false],
  ['2 ** 3 ** 4', false],
])('%j looks like Markdown: %s', (text, expected) => {
  expect(looksLikeMarkdown(text)).toBe(expected)
})

test.each([
  ['See https://a.test/cat.PNG?w=1. Or https://a.test/page.', ['https://a.test/cat.PNG?w=1']],
  ['已生成：https://a.test/1.jpg，请查看', ['https://a.test/1.jpg']],
  ['https://a.test/200/300\n', ['https://a.test/200/300']],
  ['{\n  "image_url": "https://a.test/1",\n  "home": "https://a.test/2"\n}', ['https://a.test/1']],
  ['at https://www.gif.test/about and file:///cat.png', []],
])('the pictures in %j', (text, expected) => {
  expect(imageAddresses(text)).toEqual(expected)
})
