import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { termsOf } from '@shared/search'
import { scratchFolder } from '../../e2e/support/scratch-folder.mjs'
import { createChatStore } from './chats'
import { openDatabase } from './database'
import { search } from './search'

function open(...texts) {
  const path = join(scratchFolder(), 'parley.db')
  const database = openDatabase(path)
  const reader = new DatabaseSync(path, { readOnly: true })
  onTestFinished(() => [reader, database].forEach((connection) => connection.close()))
  const store = createChatStore(database)
  const add = (id, text, more = {}) => {
    const message = { id, text, role: 'user', chatId: 'chat', parentId: null, ...more }
    store.addMessage({ id: message.chatId }, message)
  }
  texts.forEach((text) => add(text, text))
  const find = (text, chatId) => search(reader, { text, chatId }).map(({ messageId }) => messageId)
  return { store, add, find, reader }
}

test.each([
  ['天气', ['今天天气很好']],
  ['气', ['今天天气很好']],
  ['天气很好', ['今天天气很好']],
  ['ai', ['OpenAI and C++']],
  ['C++', ['OpenAI and C++']],
  ['c++ OPEN', ['OpenAI and C++']],
  ['"and C"', ['OpenAI and C++']],
  ['“C and”', []],
  ['%', ['100% "sure" (a_b) NOT*']],
  ['_', ['100% "sure" (a_b) NOT*']],
  ['NOT* (a_b)', ['100% "sure" (a_b) NOT*']],
  ['re"', ['100% "sure" (a_b) NOT*']],
  ['   ', []],
])('%j finds %j', (query, found) => {
  expect(open('今天天气很好', 'OpenAI and C++', '100% "sure" (a_b) NOT*').find(query)).toEqual(found)
})

test('any query finds exactly the messages that hold all of its terms', () => {
  const text = (maxLength) =>
    fc.string({
      unit: fc.constantFrom('a', 'B', '天', '😀', '"', '%', '\\', '*', '-', ' '),
      minLength: 1,
      maxLength,
    })
  const texts = [...new Set(fc.sample(text(30), 60))]
  const { find } = open(...texts)
  fc.assert(
    fc.property(text(6), fc.constantFrom(undefined, 'chat'), (query, chatId) => {
      const terms = termsOf(query.toLowerCase())
      const holding = texts.filter(
        (one) => terms.length && terms.every((term) => one.toLowerCase().includes(term)),
      )
      expect(find(query, chatId)).toEqual(holding.reverse())
    }),
    { numRuns: 400 },
  )
})

test('an answer is found once it is finished, in its own chat, until that is deleted', () => {
  const { store, add, find, reader } = open()
  const answer = { role: 'assistant', calls: [], chatId: 'other' }
  add('answer', 'needle', { ...answer, status: { kind: 'streaming' } })
  expect(find('needle')).toEqual([])
  for (const kind of ['complete', 'stopped'])
    add('answer', `${'hay '.repeat(50)}needle`, { ...answer, status: { kind } })
  expect([find('needle'), find('needle', 'other'), find('needle', 'chat')]).toEqual([
    ['answer'],
    ['answer'],
    [],
  ])
  expect(search(reader, { text: 'needle' })[0].excerpt).toBe(`…${'hay '.repeat(6)}needle`)
  store.saveChat({ id: 'other', deletedAt: 1 })
  expect(find('needle')).toEqual([])
  store.remove('other')
  expect(reader.prepare('SELECT count(*) AS rows FROM message_index').get().rows).toBe(0)
})

test('a branch ends at the newest message under the one asked for', () => {
  const { store, add } = open('root')
  for (const [id, parentId] of [
    ['a', 'root'],
    ['b', 'root'],
    ['a1', 'a'],
    ['a2', 'a'],
  ])
    add(id, id, { parentId })
  expect(['root', 'a', 'b', 'none'].map((id) => store.newestUnder('chat', id))).toEqual([
    'a2',
    'a2',
    'b',
    undefined,
  ])
})
