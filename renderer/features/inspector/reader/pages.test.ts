import fc from 'fast-check'
import { expect, test } from 'vitest'
import { findMatches, MOST_MATCHES, toPages } from './pages'

const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 80, size: 'max' })
const never = new AbortController().signal

test('pages are short, hold whole characters, and add up to the text', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(textOf('a', '字', '😀', '\n')), async (pieces) => {
      const pages = await toPages(pieces, 10)
      expect(pages.join('')).toBe(pieces.join(''))
      expect(pages.filter((page) => !page || page.length > 11 || !page.isWellFormed())).toEqual([])
    }),
  )
})

test('a search of the pages finds what a search of the whole finds', async () => {
  await fc.assert(
    fc.asyncProperty(
      textOf('a', 'A', '.', '\n'),
      fc.constantFrom('a', 'aa', 'a.a', '..'),
      async (text, query) => {
        const pages = await toPages([text], 10)
        const found = await findMatches(pages, query, never)
        const expected = [...text.matchAll(new RegExp(RegExp.escape(query), 'gi'))].map(({ index }) => index)
        expect(found.map(({ page, start }) => pages.slice(0, page).join('').length + start)).toEqual(expected)
      },
    ),
  )
})

test('a search stops at its limit, and when it is withdrawn', async () => {
  const pages = await toPages(['x'.repeat(1_000_000)])
  expect(await findMatches(pages, 'x', never)).toHaveLength(MOST_MATCHES)
  await expect(findMatches(pages, 'y', AbortSignal.abort())).rejects.toThrow(/abort/)
})
