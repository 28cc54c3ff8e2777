import { expect, test } from 'vitest'

const modules = import.meta.glob(['./*.ts', '!./*.test.ts'], { eager: true })

function phrasesIn(value, path) {
  if (Array.isArray(value)) return [{ path, english: value[0], chinese: value[1] }]
  if (typeof value !== 'object') return []
  return Object.entries(value).flatMap(([key, member]) => phrasesIn(member, `${path} ${key}`))
}

const phrases = phrasesIn(modules, '')
const valuesOf = (text) => [...new Set(text.match(/\{\w+\}/g))].sort()

test('each phrase takes the same values in both languages', () => {
  expect(phrases.length).toBeGreaterThan(300)
  expect(
    phrases.filter(({ english, chinese }) => String(valuesOf(english)) !== String(valuesOf(chinese))),
  ).toEqual([])
})

test('no sentence is left in English', () => {
  const isSentence = (text) => /\b[a-z]{2,} [a-z]{2,}\b/.test(text)
  expect(phrases.filter(({ chinese }) => isSentence(chinese) && !/\p{Script=Han}/u.test(chinese))).toEqual([])
})

test('no two problems share a code', () => {
  const codes = Object.entries(modules)
    .filter(([file]) => file.endsWith('-problems.ts'))
    .flatMap(([, exported]) => Object.values(exported).flatMap(Object.keys))
  expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([])
})
