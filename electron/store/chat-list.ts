import { randomUUID } from 'node:crypto'
import type { Chat } from '@shared/chat'
import { ProblemError } from '@shared/problem'
import type { Hub } from '../hub'
import type { Blobs } from './blobs'
import type { ChatStore } from './chats'
import { cutShort } from './journal'

export type ChatList = ReturnType<typeof createChatList>

/** The chats as the sidebar has them: which exist, and which one is open. */
export function createChatList(store: ChatStore, blobs: Blobs, hub: Hub) {
  function get(chatId: string): Chat {
    const chat = hub.state.chats.find(({ id }) => id === chatId)
    if (!chat) throw new ProblemError({ code: 'chat-gone' })
    return chat
  }

  function save(chat: Chat) {
    store.saveChat(chat)
    hub.emit({ type: 'chat', chat })
  }

  function open(chatId: string) {
    const { leafId } = get(chatId)
    // A running chat's transcript is ahead of its last checkpoint.
    const messages = hub.state.transcripts[chatId] ? undefined : store.branch(leafId)
    hub.emit({ type: 'chat-opened', chatId, messages })
    store.markOpened(chatId)
  }

  function openNew() {
    const unused = hub.state.chats.find(({ leafId }) => leafId === null)
    const chat = unused ?? {
      id: randomUUID(),
      title: '',
      offServers: [],
      leafId: null,
      updatedAt: Date.now(),
    }
    save(chat)
    open(chat.id)
  }

  /** Reads chats and assistants from the store again. A running chat keeps its branch. */
  function reload() {
    const { runs, openChatId } = hub.state
    const stored = store.list().filter(({ deletedAt }) => !deletedAt)
    const chats = stored.map((chat) => (runs[chat.id] ? { ...chat, leafId: get(chat.id).leafId } : chat))
    hub.emit({ type: 'set', patch: { chats, assistants: store.assistants.list() } })
    const shown = chats.find(({ id }) => id === openChatId)
    if (shown && !runs[shown.id])
      hub.emit({ type: 'chat-opened', chatId: shown.id, messages: store.branch(shown.leafId) })
  }

  return {
    reload,
    open,
    openNew,
    /** Opens a chat on a branch that holds the message. */
    reveal(chatId: string, messageId: string) {
      open(chatId)
      if (hub.state.transcripts[chatId]?.some(({ id }) => id === messageId)) return
      if (hub.state.runs[chatId]) throw new ProblemError({ code: 'chat-busy' })
      const leafId = store.newestUnder(chatId, messageId)
      if (!leafId) throw new ProblemError({ code: 'chat-gone' })
      save({ ...get(chatId), leafId })
      hub.emit({ type: 'chat-opened', chatId, messages: store.branch(leafId) })
    },
    update: ({ id, ...patch }: Pick<Chat, 'id'> & Partial<Chat>) => save({ ...get(id), ...patch }),
    /** Ends what a crash left unfinished, and opens the chat that was last used. */
    restore() {
      for (const message of store.unfinished()) {
        if (message.role === 'assistant') store.saveMessage(cutShort(message, { code: 'app-closed' }))
      }
      reload()
      const last = store.lastOpened()
      if (last) open(last)
      else openNew()
    },
    async remove(chatId: string) {
      store.remove(chatId)
      hub.emit({ type: 'chat-removed', chatId })
      hub.emit({ type: 'records-changed' })
      if (hub.state.openChatId === chatId) openNew()
      await blobs.removeAll(chatId)
    },
  }
}
