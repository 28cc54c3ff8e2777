import fc from 'fast-check'
import { expect, test } from 'vitest'
import { safeToolName, wireName } from './wire-name'

const SAFE = /^[A-Za-z][A-Za-z0-9_-]{0,63}$/
const names = fc.oneof(
  fc.string({ unit: fc.constantFrom('a', '_', '-', '1', '.', '天'), maxLength: 4 }),
  fc.string({ unit: 'binary', maxLength: 200, size: 'max' }),
)

test('an ordinary name stays readable, up to the last character that providers allow', () => {
  expect(wireName('files', 'read')).toBe('files__read')
  expect(wireName('s', 'a'.repeat(61))).toBe(`s__${'a'.repeat(61)}`)
  expect(wireName('s', 'a'.repeat(62))).toMatch(/^s_a+-[\da-f]{10}$/)
})

test('any two names give one that every provider takes', () => {
  fc.assert(
    fc.property(names, names, (server, tool) => {
      expect(wireName(server, tool)).toMatch(SAFE)
      expect(safeToolName(tool)).toMatch(SAFE)
    }),
  )
})

test('different tools never share a name, wherever the underscores fall', () => {
  const pieces = ['', 'a', '_', '__', '.', '天', '气', 'a'.repeat(70)]
  const all = [...new Set(pieces.flatMap((first) => pieces.map((second) => first + second)))]
  const wired = all.flatMap((server) => all.map((tool) => wireName(server, tool)))
  expect(new Set(wired).size).toBe(wired.length)
})
