import fc from 'fast-check'
import { expect, test } from 'vitest'
import { forkKey } from '@shared/branches'
import { rowsOf } from '@shared/earlier'
import { reduce } from '@shared/reducer'
import { totalUsage } from '@shared/usage'
import { createHub } from '../hub'
import { createBacklog } from './backlog'
import { createChatList } from './chat-list'
import { createChatStore } from './chats'
import { openDatabase } from './database'
import { createJournal } from './journal'
import { createTranscripts } from './transcripts'

const price = { currency: 'USD', input: 1_000_000, output: 2_000_000, cached: 500_000 }
const providers = [{ id: 'p', baseUrl: 'http://127.0.0.1/v1', models: [], modelSettings: { m0: { price } } }]

/** A chat, and a window that follows it through JSON. */
function openChat(sizes) {
  const database = openDatabase(':memory:')
  const store = createChatStore(database)
  const hub = createHub({ settings: { providers: [] } })
  const transcripts = createTranscripts(store, hub, sizes)
  const chats = createChatList(store, hub, transcripts)
  const journal = createJournal(
    store,
    hub,
    transcripts,
    createBacklog(() => {}, expect.unreachable),
  )
  const window = { state: hub.state, received: 0 }
  hub.subscribe((update) => {
    const text = JSON.stringify(update)
    const { snapshot, event } = JSON.parse(text)
    window.state = snapshot ?? reduce(window.state, event)
    window.received += text.length
  })
  chats.restore()
  const chatId = hub.state.openChatId
  const ids = []

  function add(parentId, content, options) {
    const id = `message ${ids.length}`
    journal.add({ id, chatId, parentId, createdAt: ids.push(id), text: id, ...content }, options)
    return id
  }

  function answer(questionId, seed) {
    const columns = seed % 4 ? [undefined] : [0, 1].map((index) => ({ comparison: `${ids.length}`, index }))
    for (const column of columns) {
      for (let [step, parentId] = [0, questionId]; step <= seed % 3; step++) {
        const usage = seed % 7 ? { input: 10 + (seed % 9), output: seed % 5, cached: seed % 2 } : undefined
        const content = {
          role: 'assistant',
          model: `p/m${seed % 2}`,
          calls: [],
          status: { kind: 'complete' },
        }
        parentId = add(
          parentId,
          { ...content, column, usage, duration: seed % 11 },
          { beside: column?.index },
        )
      }
    }
  }

  const leafId = () => chats.get(chatId).leafId
  return {
    ...{ database, store, hub, chats, transcripts, window, chatId, ids, answer },
    ask: (seed, parentId = leafId()) => answer(add(parentId, { role: 'user' }), seed),
    stored: () => store.transcript(leafId()),
    reopen() {
      chats.openNew()
      // Text that another chat has waiting goes out just ahead of the opening.
      hub.emit({ type: 'delta', chatId: 'other', id: 'answer', field: 'text', text: 'Half' })
      chats.open(chatId)
    },
  }
}

const pick = (items, seed) => items[seed % items.length]
const questionOf = (chat, seed) =>
  pick(
    chat.stored().filter(({ role }) => role === 'user'),
    seed,
  )

const moves = {
  send: (chat, seed) => chat.ask(seed),
  edit: (chat, seed) => chat.ask(seed, questionOf(chat, seed).parentId),
  regenerate: (chat, seed) => chat.answer(questionOf(chat, seed).id, seed),
  switch: ({ chats, chatId, ids }, seed) => chats.switchBranch(chatId, [pick(ids, seed)]),
  reopen: (chat) => chat.reopen(),
  read: ({ transcripts, chatId }) => transcripts.read(chatId),
  readStoreAgain: ({ chats }) => chats.reload(),
  reloadWindow: ({ hub }) => hub.sendSnapshot(),
  whole: ({ transcripts, chatId, stored }) => expect(transcripts.whole(chatId)).toEqual(stored()),
  reveal({ chats, chatId, ids, stored }, seed) {
    const row = chats.reveal(chatId, pick(ids, seed))
    expect(rowsOf(stored())[row].map(({ id }) => id)).toContain(pick(ids, seed))
  },
  async scroll({ transcripts, chatId, window }, seed) {
    const [first, last] = [seed % 30, (seed % 30) + (seed % 4)]
    await transcripts.showRows(chatId, first, last)
    const { count = 0, from = 0, rows = [] } = window.state.earlier[chatId] ?? {}
    if (first >= count) return
    expect(from).toBeLessThanOrEqual(first)
    expect(from + rows.length).toBeGreaterThan(Math.min(last, count - 1))
  },
}

function expectWindowToAgree({ window: { state }, store, chatId, stored }) {
  const [all, end, earlier] = [stored(), state.transcripts[chatId], state.earlier[chatId]]
  const expectForksAt = (messages, forks = store.forks(chatId)) =>
    expect(messages.map((at) => state.forks[forkKey(at)])).toEqual(messages.map((at) => forks[forkKey(at)]))
  expect(end).toEqual(earlier ? all.slice(-end.length) : all)
  expect(end[0].role).toBe('user')
  expectForksAt(earlier === 'unread' ? end : all)
  if (!earlier || earlier === 'unread') return
  const start = rowsOf(all.slice(0, -end.length))
  expect(earlier.count).toBe(start.length)
  expect(earlier.rows).toEqual(start.slice(earlier.from, earlier.from + earlier.rows.length))
  expect(earlier.rows[0]?.[0].role).not.toBe('assistant')
  expect(totalUsage(end, providers, earlier.spent)).toEqual(totalUsage(all, providers))
}

test('whatever is done to a long chat, the window holds true parts of it and true totals', async () => {
  const seed = fc.nat(10_000)
  const sizes = fc.record({ end: fc.integer({ min: 1, max: 6 }), slice: fc.integer({ min: 1, max: 9 }) })
  const turns = fc.array(seed, { minLength: 1, maxLength: 15, size: 'max' })
  const plans = fc.array(fc.tuple(fc.constantFrom(...Object.keys(moves)), seed), {
    maxLength: 25,
    size: 'max',
  })
  const property = fc.asyncProperty(sizes, turns, plans, async (size, seeds, plan) => {
    const chat = openChat(size)
    for (const turn of seeds) chat.ask(turn)
    for (const [move, value] of [['reopen'], ...plan]) {
      await moves[move](chat, value)
      expectWindowToAgree(chat)
    }
    chat.database.close()
  })
  await fc.assert(property, { numRuns: 100 })
}, 60_000)

test('what crosses to the window does not grow with the chat', async () => {
  async function received(turns) {
    const chat = openChat()
    for (let turn = 0; turn < turns; turn++) chat.ask(3)
    const last = chat.ids.at(-1)
    chat.window.received = 0
    chat.reopen()
    await chat.transcripts.showRows(chat.chatId, 20, 40)
    chat.ask(3, null)
    chat.chats.reveal(chat.chatId, last)
    chat.hub.sendSnapshot()
    chat.database.close()
    return chat.window.received
  }
  expect(await received(1000)).toBeLessThan((await received(100)) * 1.1)
}, 60_000)

test('a chat that is closed while its start is being read is let go', async () => {
  const chat = openChat({ end: 1, slice: 1 })
  for (let turn = 0; turn < 5; turn++) chat.ask(3)
  chat.reopen()
  const reading = chat.transcripts.read(chat.chatId)
  chat.chats.openNew()
  await reading
  expect(chat.hub.state.earlier).toEqual({})
  expect(chat.transcripts.whole(chat.chatId)).toEqual([])
  chat.database.close()
})
