import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { rawServer, temporaryFolder } from '../../e2e/fixtures/harness'
import { returning } from '../../e2e/fixtures/many-tools'
import { openChat } from '../../e2e/support/agent-harness'
import { createHub } from '../hub'
import { createAudit } from './audit'
import { createBacklog } from './backlog'
import { createBlobs } from './blobs'
import { createChatList } from './chat-list'
import { createChatStore } from './chats'
import { openDatabase } from './database'
import { createJournal } from './journal'
import { createPermissionStore } from './permissions'
import { createTrash } from './trash'

/** Three characters, so that the search index holds it whole. */
const TEXT = '发票号'
const TABLES = ['messages', 'message_index', 'audit', 'grants']

const log = (error) => expect.unreachable(error)

/** One chat with something of every kind. `start` is a new process on the same files. */
async function fill(length = 50) {
  const home = temporaryFolder()
  const database = openDatabase(join(home, 'parley.db'))
  onTestFinished(() => {
    vi.useRealTimers()
    database.close()
  })
  const [store, blobs] = [createChatStore(database), createBlobs(home)]
  function start() {
    const hub = createHub({ settings: { providers: [] } })
    const chats = createChatList(store, hub)
    chats.restore()
    return { hub, chats, trash: createTrash({ store, chats, blobs, hub, log }) }
  }
  const app = start()
  const chatId = app.hub.state.openChatId
  const backlog = createBacklog(() => {}, log)
  const journal = createJournal(store, app.hub, app.chats.transcripts, backlog)
  for (let at = 0; at < length; at++) {
    const parentId = at ? String(at - 1) : null
    journal.add({ role: 'user', id: String(at), chatId, parentId, createdAt: at, text: TEXT })
  }
  createAudit({ database, backlog }, JSON.stringify, () => {}).open({
    kind: 'tool',
    server: 's',
    chatId,
    request: TEXT,
  })
  createPermissionStore(database, () => {}).addGrant({ id: 'grant', server: 's', tool: 't', chatId })
  await blobs.put(chatId, TEXT)
  const left = () => ({
    rows: TABLES.map((table) => database.rows(`SELECT count(*) AS count FROM ${table}`)[0].count),
    hasBlobs: existsSync(join(home, chatId)),
    isOnDisk: ['parley.db', 'parley.db-wal'].some((file) => readFileSync(join(home, file)).includes(TEXT)),
  })
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  return { ...app, chatId, store, start, left }
}

const ALL = { rows: [50, 50, 1, 1], hasBlobs: true, isOnDisk: true }
const NOTHING = { rows: [0, 0, 0, 0], hasBlobs: false, isOnDisk: false }

test('a chat that is taken back has lost nothing', async () => {
  const { trash, hub, chatId, left } = await fill()
  const [before] = hub.state.chats
  trash.put(chatId)
  expect(hub.state.chats.map(({ id }) => id)).not.toContain(chatId)
  trash.takeBack(chatId)
  await vi.runAllTimersAsync()
  await trash.close()
  expect(hub.state.chats).toContainEqual(before)
  expect(left()).toEqual(ALL)
})

test.each([
  ['the wait', ({ left }) => vi.runAllTimersAsync().then(() => vi.waitUntil(() => !left().isOnDisk, 10_000))],
  ['a quit', ({ trash }) => trash.close()],
  ['a crash', ({ start }) => start().trash.empty()],
])('after %s nothing of it is left', async (_name, end) => {
  const app = await fill()
  app.trash.put(app.chatId)
  expect(app.left()).toEqual(ALL)
  await end(app)
  expect(app.left()).toEqual(NOTHING)
  expect(() => app.trash.takeBack(app.chatId)).toThrow('no longer exists')
})

test('a chat that a backup brought back meanwhile is not erased', async () => {
  const { trash, store, hub, chatId, left } = await fill()
  const [before] = hub.state.chats
  trash.put(chatId)
  store.saveChat(before)
  await trash.erase(chatId)
  expect(left()).toEqual(ALL)
})

test('a long chat leaves nothing in the search index either, and other chats stay in it', async () => {
  const { trash, store, hub, chatId, left } = await fill(600)
  trash.put(chatId)
  store.saveMessage({ role: 'user', id: 'kept', chatId: hub.state.openChatId, parentId: null, text: 'Kept' })
  await trash.erase(chatId)
  expect(left()).toEqual({ ...NOTHING, rows: [1, 1, 0, 0] })
})

test('deleting a chat that ran a tool leaves no file with its words: no result, recording or index', async () => {
  const chat = await openChat({ servers: { raw: rawServer() } })
  const [chatId, home] = [chat.id, await chat.call('app.dataFolder')]
  const holding = () =>
    readdirSync(home, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(TEXT))
      .map(({ name }) => name)
  const calls = [{ name: 'raw__script', arguments: returning(TEXT.repeat(30_000)) }]
  await chat.say(TEXT, { calls }, { text: TEXT })
  const [recording, result] = [/^frames-/, /^[\da-f-]{36}$/].map((name) => expect.stringMatching(name))
  await expect.poll(holding).toEqual(expect.arrayContaining([recording, result, 'parley.db-wal']))

  await chat.call('chat.remove', chatId)
  expect(holding()).toEqual([])
  expect(existsSync(join(home, 'blobs', chatId))).toBe(false)
})
