import { copyFileSync, readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../e2e/support/scratch-folder.mjs'
import { createChatStore } from './chats'
import { openDamageNote } from './damage-note'
import { openDatabase } from './database'
import { repairDatabase } from './repair'
import { openStorage } from './storage'

const PAGE = 4096
const MESSAGES = Array.from({ length: 120 }, (_, at) => ({
  id: `m${at}`,
  chatId: `c${at % 4}`,
  parentId: at < 4 ? null : `m${at - 4}`,
  role: 'user',
  createdAt: at + 1,
  text: `Message ${at}: ${'天气 '.repeat(50)}`,
}))

const pageIn = (bytes, { text }) => Math.floor(bytes.indexOf(`"text":"${text}`) / PAGE)

function filled() {
  const path = join(scratchFolder(), 'parley.db')
  const database = openDatabase(path)
  const store = createChatStore(database)
  for (const message of MESSAGES)
    store.addMessage(
      { id: message.chatId, title: 'Chat', offServers: [], leafId: message.id, updatedAt: message.createdAt },
      message,
    )
  database.run("INSERT INTO grants VALUES ('g', 'server', 'tool', NULL, '{}')")
  return { path, database }
}

function sound() {
  const { path, database } = filled()
  database.close()
  return readFileSync(path)
}

async function repaired(bytes) {
  const path = join(scratchFolder(), 'parley.db')
  writeFileSync(path, bytes)
  await repairDatabase(path)
  const { keptAt, messages: count } = openDamageNote(path).lastRepair()
  expect(readFileSync(keptAt).equals(bytes)).toBe(true)
  const { database, close } = openStorage(path, console.error)
  const store = createChatStore(database)
  const messages = database.bodies('SELECT body FROM messages')
  expect(messages).toHaveLength(count)
  expect(database.rows('PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }])
  expect(database.rows('SELECT rowid FROM message_index')).toHaveLength(count)
  expect(database.rows('SELECT id FROM grants')).toEqual([])
  for (const { id, leafId } of store.list())
    expect(store.branch(leafId).at(-1)).toEqual(messages.findLast(({ chatId }) => chatId === id))
  close()
  return messages
}

test('whichever page is lost, only the messages on it are', async () => {
  const bytes = sound()
  const pageOf = (message) => pageIn(bytes, message)
  const holding = [...new Set(MESSAGES.map(pageOf))]
  const anyPage = fc.integer({ min: 1, max: bytes.length / PAGE - 1 })
  await fc.assert(
    fc.asyncProperty(fc.oneof(anyPage, fc.constantFrom(...holding)), async (page) => {
      const messages = await repaired(Buffer.from(bytes).fill(0xa5, page * PAGE, (page + 1) * PAGE))
      // The schema, and the page that lists the others, are the only way to any message.
      if (holding.includes(page) || messages.length)
        expect(messages).toEqual(MESSAGES.filter((message) => pageOf(message) !== page))
    }),
    { numRuns: 12, examples: [[1], [holding.at(-1)]] },
  )
})

test('a lost page where many messages were once deleted costs none of the later ones', async () => {
  const { path, database } = filled()
  // More than one batch, numbered from far on.
  const later = Array.from({ length: 450 }, (_, at) => ({
    ...MESSAGES[0],
    id: `l${at}`,
    text: `Later ${at}.`,
  }))
  for (const [at, message] of later.entries())
    database.run(
      "INSERT INTO messages VALUES (?, ?, 'c0', NULL, 0, ?)",
      25_000 + at,
      message.id,
      JSON.stringify(message),
    )
  database.run("UPDATE chats SET body = json_set(body, '$.leafId', 'l449') WHERE id = 'c0'")
  database.close()
  const bytes = readFileSync(path)
  const page = pageIn(bytes, later[0])
  const left = [...MESSAGES, ...later].filter((message) => pageIn(bytes, message) !== page)
  expect(await repaired(bytes.fill(0xa5, page * PAGE, (page + 1) * PAGE))).toEqual(left)
})

test('a file that was cut short gives what is left, and one that is no database gives an empty one', async () => {
  const bytes = sound()
  const end = pageIn(bytes, MESSAGES[90])
  const left = MESSAGES.filter((message) => pageIn(bytes, message) < end)
  expect(await repaired(bytes.subarray(0, end * PAGE))).toEqual(left)
  expect(await repaired(Buffer.from('No database. '.repeat(1000)))).toEqual([])
})

test('damage found while running is repaired at the next start, with what the log held', async () => {
  const { path, database } = filled()
  database.run("UPDATE messages SET unfinished = 1 WHERE id = 'm5'")
  database.run("UPDATE messages SET body = '{\"te' WHERE id = 'm5'")
  const storage = openStorage(path, console.error)
  const states = []
  storage.follow((state) => states.push(state))
  expect(() => createChatStore(storage.database).branch('m5')).toThrow(/is damaged/)
  expect(states.at(-1).damage.code).toBe('database-damaged')

  const left = join(scratchFolder(), 'parley.db')
  for (const name of ['parley.db', 'parley.db-wal', 'damage.json'])
    copyFileSync(join(path, '..', name), join(left, '..', name))
  storage.close()
  database.close()
  expect(() => openStorage(left, console.error)).toThrow(/is damaged/)
  await repairDatabase(left)
  expect(openDamageNote(left).lastRepair()).toMatchObject({ chats: 4, messages: MESSAGES.length - 1 })
})

test('a repair that was cut short starts over from the file that was kept', async () => {
  const { path, database } = filled()
  database.close()
  const { keptAt } = openDamageNote(path).ask()
  copyFileSync(path, keptAt)
  truncateSync(path, PAGE)
  await repairDatabase(path)
  expect(openDamageNote(path).lastRepair()).toEqual({ keptAt, chats: 4, messages: MESSAGES.length })
})

test('a chat whose own row is lost or garbled still shows its messages', async () => {
  const bytes = sound()
  bytes.write('XX', bytes.indexOf('"leafId":"m119"') + 1)
  bytes.write('XX', bytes.indexOf('"id":"c0"') + 1)
  expect(await repaired(bytes)).toEqual(MESSAGES)
})
