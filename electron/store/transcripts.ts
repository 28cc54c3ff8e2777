import { setImmediate } from 'node:timers/promises'
import { rowsOf, type Row } from '@shared/earlier'
import type { Message } from '@shared/message'
import { place } from '@shared/reducer'
import { sumSpending } from '@shared/usage'
import type { Hub } from '../hub'
import type { ChatStore } from './chats'

/** The least messages of a transcript's end, and those that are read between other work. */
const SIZES = { end: 50, slice: 400 }

/** The part of a transcript that comes before its end. */
interface Start {
  /** Newest first. */
  slices: Message[][]
  /** Where reading goes on. */
  nextId: string | null
  /** Set once it is all read. */
  rows?: Row[]
}

const opensTurn = (message?: Message) => message?.role === 'user'

function sharedLength(shown: Message[], next: Message[]) {
  const differsAt = next.findIndex(({ id }, at) => id !== shown[at]?.id)
  return differsAt < 0 ? next.length : differsAt
}

/** Whole turns and the row after them, since a row is drawn with an eye on its neighbours. */
function stretchOf(rows: Row[], first: number, last: number) {
  let [from, to] = [Math.max(0, Math.min(first, rows.length)), Math.max(0, last)]
  while (from > 0 && !opensTurn(rows[from]?.[0])) from--
  while (to < rows.length && !opensTurn(rows[to]?.[0])) to++
  return { from, rows: rows.slice(from, to + 1) }
}

export type Transcripts = ReturnType<typeof createTranscripts>

/** Keeps the end of each transcript in the state, and its start here until some of that is asked for. */
export function createTranscripts(store: ChatStore, hub: Hub, sizes = SIZES) {
  const starts = new Map<string, Start>()
  const endOf = (chatId: string) => hub.state.transcripts[chatId] ?? []

  hub.subscribe((update) => {
    if (!('event' in update) || !['chat-opened', 'run'].includes(update.event.type)) return
    for (const chatId of starts.keys()) if (!hub.state.transcripts[chatId]) starts.delete(chatId)
  })

  function readSlice(chatId: string, start: Start) {
    const slice = store.transcript(start.nextId, sizes.slice)
    start.slices.push(slice)
    start.nextId = slice[0]?.parentId ?? null
    if (start.nextId) return
    const messages = start.slices.toReversed().flat()
    start.rows = rowsOf(messages)
    const earlier = { count: start.rows.length, spent: sumSpending(messages), from: 0, rows: [] }
    hub.emit({ type: 'branch', chatId, kept: endOf(chatId).length, messages: [], earlier })
    if (chatId === hub.state.openChatId) hub.emit({ type: 'set', patch: { forks: store.forks(chatId) } })
  }

  /** Waits until the start is read, and holds up nothing meanwhile. */
  async function read(chatId: string) {
    for (let start; (start = starts.get(chatId))?.nextId; await setImmediate()) readSlice(chatId, start)
  }

  function whole(chatId: string): Message[] {
    const start = starts.get(chatId)
    while (start?.nextId) readSlice(chatId, start)
    return ([] as Message[]).concat(...(start?.slices.toReversed() ?? []), endOf(chatId))
  }

  /** Keeps the start of a transcript that is all at hand, and gives what the state is to hold of it. */
  function split(chatId: string, messages: Message[], firstRow = 0, lastRow = 0) {
    const cut = messages.findLastIndex(
      (message, at) => at <= messages.length - sizes.end && opensTurn(message),
    )
    const start = messages.slice(0, Math.max(0, cut))
    const rows = rowsOf(start)
    const earlier = { count: rows.length, spent: sumSpending(start), ...stretchOf(rows, firstRow, lastRow) }
    starts.set(chatId, { slices: [start], nextId: null, rows })
    return { end: messages.slice(start.length), earlier: start.length ? earlier : undefined }
  }

  /** The person is looking at the place where the branches part, so the rows there go along. */
  function showBranch(chatId: string, messages: Message[]) {
    const parting = rowsOf(messages.slice(0, sharedLength(whole(chatId), messages))).length
    const { end, earlier } = split(chatId, messages, parting - sizes.end, parting + sizes.end)
    const kept = sharedLength(endOf(chatId), end)
    hub.emit({ type: 'branch', chatId, kept, messages: end.slice(kept), earlier })
  }

  function open(chatId: string, leafId: string | null, reading: 'end' | 'all' = 'end') {
    // A running chat's transcript is ahead of its last checkpoint.
    if (hub.state.runs[chatId]) return hub.emit({ type: 'chat-opened', chatId, forks: store.forks(chatId) })
    const messages = store.transcript(leafId, reading === 'end' ? sizes.end : Infinity)
    const nextId = reading === 'end' && messages[0]?.parentId
    if (nextId) {
      starts.set(chatId, { slices: [], nextId })
      const forks = store.forks(chatId, messages)
      return hub.emit({ type: 'chat-opened', chatId, messages, earlier: 'unread', forks })
    }
    const shown = hub.state.earlier[chatId]
    const { from = 0, rows = [] } = typeof shown === 'object' ? shown : {}
    const { end, earlier } = split(chatId, messages, from, from + rows.length - 1)
    hub.emit({ type: 'chat-opened', chatId, messages: end, earlier, forks: store.forks(chatId) })
  }

  return {
    read,
    whole,
    showBranch,
    open,
    /** Shows a new message, which may follow any of those on show. */
    add(message: Message) {
      const { chatId, parentId } = message
      if (hub.state.earlier[chatId] && !endOf(chatId).some(({ id }) => id === parentId))
        showBranch(chatId, place(whole(chatId), message))
      hub.emit({ type: 'message', message })
    },
    async showRows(chatId: string, first: number, last: number) {
      await read(chatId)
      const rows = starts.get(chatId)?.rows
      if (rows) hub.emit({ type: 'stretch', chatId, ...stretchOf(rows, first, last) })
    },
  }
}
