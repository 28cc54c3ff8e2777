import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createMasker } from '../../config/mask'
import { excerpt } from './excerpt'

const SECRET = 'QZ-secret-0123456789'
const masker = createMasker()
masker.remember(SECRET, '987654321')

test('a small message is kept exactly', () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 3 }), (value) => {
      expect(excerpt(value, 100_000, masker)).toEqual({ text: masker.json(value) })
    }),
  )
})

test('whatever is cut stays JSON, near its room, and says so', () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 2 }), fc.integer({ min: 0, max: 2000 }), (value, room) => {
      const { text, isCut } = excerpt({ many: Array(2000).fill(value), id: 7 }, room, masker)
      expect(JSON.parse(text).many.at(-1)).toMatch(/items left out/)
      expect(isCut).toBe(true)
      expect(text.length).toBeLessThan(6 * (room + 1000))
    }),
  )
})

test('no cut leaves the start of a secret behind', () => {
  fc.assert(
    fc.property(fc.nat(1200), fc.constantFrom(1, 3, 5000), (lead, times) => {
      const { text } = excerpt({ text: 'x'.repeat(lead) + SECRET.repeat(times) }, 2000, masker)
      expect(text).not.toContain('Q')
    }),
  )
})

test('secrets are masked as values, keys, numbers and by the name of their field', () => {
  const { text } = excerpt({ [SECRET]: SECRET, pin: 987654321, apiKey: 'unheard of', count: 5 }, 1000, masker)
  expect(JSON.parse(text)).toEqual({ '••••': '••••', pin: '••••', apiKey: '••••', count: 5 })
})

test('of 50 MB only the start is read, and what follows it is kept', () => {
  let read = 0
  const counting = { ...masker, text: (text) => ((read += text.length), text) }
  const result = { content: [{ text: '字'.repeat(50_000_000) }], isError: true }
  const { text } = excerpt({ result, id: 4 }, 200_000, counting)
  expect(JSON.parse(text)).toMatchObject({ id: 4, result: { isError: true } })
  expect(read).toBeLessThan(200_000)
})

test('endless nesting is cut', () => {
  const deep = JSON.parse('['.repeat(100_000) + ']'.repeat(100_000))
  expect(excerpt(deep, 200_000, masker).text).toContain('deeper levels left out')
})
