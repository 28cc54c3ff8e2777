import fc from 'fast-check'
import { expect, test } from 'vitest'
import { abridge, estimateTokens, startOf } from './token-estimate'

const texts = fc.string({ unit: fc.constantFrom('a', 'é', '天', '😀'), maxLength: 200, size: 'max' })

test('the start of a text is the longest that fits, in whole characters', () => {
  fc.assert(
    fc.property(texts, fc.nat(100), (text, tokens) => {
      const start = startOf(text, tokens)
      const [next] = text.slice(start.length)
      expect(text.startsWith(start) && start.isWellFormed()).toBe(true)
      expect(estimateTokens(start)).toBeLessThanOrEqual(tokens)
      expect(next ? estimateTokens(start + next) : Infinity).toBeGreaterThan(tokens)
    }),
  )
})

test('an abridged text keeps both ends and marks the gap', () => {
  expect(abridge('一二三四五六七八', 4)).toBe('一二\n[…]\n七八')
  expect(abridge('一二三四', 4)).toBe('一二三四')
})
