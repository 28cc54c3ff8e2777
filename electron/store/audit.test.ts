import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../e2e/support/scratch-folder.mjs'
import { createMasker } from '../config/mask'
import { createAudit } from './audit'
import { exportAudit } from './audit-export'
import { createBacklog } from './backlog'
import { createChatStore } from './chats'
import { openDatabase } from './database'

function open(path = ':memory:') {
  const database = openDatabase(path)
  const masker = createMasker()
  return {
    database,
    masker,
    audit: createAudit({ database, backlog: createBacklog(() => {}, console.error) }, masker.json, () => {}),
  }
}

const exported = (audit, format, filter = {}) => [...exportAudit(audit.pages(filter), format)].join('')

test.each(['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '\t=1', '＝1'])('the CSV cell %j stays text', (name) => {
  const { audit } = open()
  audit.open({ kind: 'tool', server: name, tool: 'a "b", c', request: {} })
  expect(exported(audit, 'csv')).toContain(`,"'${name}","a ""b"", c",`)
})

test('an export holds every matching record once, oldest first, across pages', () => {
  const { audit } = open()
  for (let count = 0; count < 2000; count++)
    audit.open({ kind: 'tool', server: count % 2 ? 'odd' : 'even', request: { count } })
  const lines = exported(audit, 'jsonl', { server: 'odd' }).trimEnd().split('\n')
  expect(lines.map((line) => JSON.parse(line).request.count)).toEqual(
    Array.from({ length: 1000 }, (_, at) => at * 2 + 1),
  )
})

test('known secrets and secret fields are masked, however they are escaped', () => {
  const { audit, masker } = open()
  const secret = 'sk-"a/b c"-123'
  masker.remember(secret)
  const request = {
    url: `?k=${encodeURIComponent(secret)}`,
    body: JSON.stringify({ secret }),
    password: 'hunter2',
    maxTokens: 5,
  }
  audit.open({ kind: 'tool', server: 's', request })({ outcome: 'done', result: secret })
  expect(JSON.parse(exported(audit, 'jsonl'))).toMatchObject({
    request: { url: '?k=••••', body: '{"secret":"••••"}', password: '••••', maxTokens: 5 },
    result: '••••',
  })
})

test('search takes its text literally', () => {
  const { audit } = open()
  for (const note of ['100% 天气', '100 other']) audit.open({ kind: 'tool', server: 's', request: { note } })
  expect([
    audit.list({ text: '0% 天' }, 9).length,
    audit.list({ text: '_' }, 9).length,
    audit.list({ text: 'OTHER' }, 9).length,
  ]).toEqual([1, 0, 1])
})

test('after a crash, what ran is unknown and what waited is withdrawn', () => {
  const { audit } = open()
  audit.open({ kind: 'tool', server: 's', request: {} })({ outcome: 'running', decidedBy: 'person' })
  audit.open({ kind: 'sampling', server: 's', request: {} })
  audit.recover()
  expect(audit.list({}, 9).map(({ outcome }) => outcome)).toEqual(['withdrawn', 'unknown'])
})

test("a deleted chat's content is in neither the database nor its log", () => {
  const path = join(scratchFolder(), 'parley.db')
  const { audit, database } = open(path)
  const chats = createChatStore(database)
  chats.addMessage(
    { id: 'chat' },
    { id: 'm', chatId: 'chat', parentId: null, role: 'user', text: 'private words' },
  )
  audit.open({ kind: 'tool', server: 's', chatId: 'chat', request: { text: 'private words' } })
  const onDisk = () => [path, `${path}-wal`].some((file) => readFileSync(file).includes('private words'))
  expect(onDisk()).toBe(true)
  chats.remove('chat')
  expect([onDisk(), audit.list({}, 9)]).toEqual([false, []])
  database.close()
})

test('secrets that were never configured are masked by name or shape, and ordinary data is not', () => {
  const { audit } = open()
  const ordinary = { key: 'colour', progressToken: 3, note: 'the token limit', id: 'task-1234567890123456' }
  const text = '{"access_token":"abc123","key":"k"} sk-abcdefghijklmnop1234 postgres://li:hunter2@db/x'
  audit.open({
    kind: 'tool',
    server: 's',
    request: { ...ordinary, secret_key: 'a', cookie: 'b', password: 1234, text },
  })
  expect(JSON.parse(exported(audit, 'jsonl')).request).toEqual({
    ...ordinary,
    ...{ secret_key: '••••', cookie: '••••', password: '••••' },
    text: '{"access_token":"••••","key":"k"} •••• postgres://li:••••@db/x',
  })
})

test('a search and an export find the same records in a long table with gaps', async () => {
  const { audit, database } = open()
  for (let at = 0; at < 2600; at++) audit.open({ kind: 'tool', server: `s${at % 7}`, request: { at } })
  database.run('DELETE FROM audit WHERE rowid BETWEEN 400 AND 1100')
  const filter = { server: 's3' }
  const all = audit.list(filter, 9999)
  expect(all).toHaveLength(271)
  for (const limit of [1, 100, 271, 300])
    expect(await audit.search(filter, limit)).toEqual(all.slice(0, limit))
  expect([...audit.pages(filter)].flat()).toEqual(all.toReversed())

  const searches = [{}, filter, { ...filter }].map((each) => audit.search(each, 9999))
  const [overtaken, ...same] = await Promise.all(searches)
  expect(overtaken.length).toBeLessThan(500)
  expect(same).toEqual([all, all])
})
