import { randomUUID } from 'node:crypto'
import { withAssistant, type Chat } from '@shared/chat'
import { rowsOf } from '@shared/earlier'
import { modelRefs } from '@shared/model-choice'
import { ProblemError } from '@shared/problem'
import type { Hub } from '../hub'
import type { ChatStore } from './chats'
import { cutShort } from './journal'
import { createTranscripts } from './transcripts'

export type ChatList = ReturnType<typeof createChatList>

/** The chats as the sidebar has them: which exist, which one is open, and on which branch. */
export function createChatList(store: ChatStore, hub: Hub, transcripts = createTranscripts(store, hub)) {
  const find = (chatId?: string) => hub.state.chats.find(({ id }) => id === chatId)

  function get(chatId: string): Chat {
    const chat = find(chatId)
    if (!chat) throw new ProblemError({ code: 'chat-gone' })
    return chat
  }

  function save(chat: Chat) {
    store.saveChat(chat)
    hub.emit({ type: 'chat', chat })
  }

  function open(chatId: string) {
    if (hub.state.openChatId !== chatId) transcripts.open(chatId, get(chatId).leafId)
    store.markOpened(chatId)
  }

  /** The pick lapses when its model goes, or when the person names another default. */
  function lastPicked(): string | undefined {
    const { settings } = hub.state
    const { model = '', overDefault } = store.habits.read().picked ?? {}
    return overDefault === settings.defaultModel && modelRefs(settings).includes(model) ? model : undefined
  }

  /** An assistant brings its model along. Whatever else the chat has set for itself stays. */
  function assigned(chat: Chat, assistantId: string | undefined): Chat {
    const assistant = hub.state.assistants.find(({ id }) => id === assistantId)
    if (assistantId && !assistant) throw new ProblemError({ code: 'assistant-gone' })
    return { ...chat, assistantId, model: assistant?.model ? undefined : chat.model }
  }

  function openNew(assistantId?: string) {
    // An unused chat is taken again, as it may hold a draft.
    const unused = hub.state.chats.find(({ leafId }) => leafId === null)
    const blank = { id: randomUUID(), title: '', offServers: [], leafId: null }
    const chat = { ...(unused ?? blank), model: lastPicked(), updatedAt: Date.now() }
    save(assigned(chat, assistantId))
    open(chat.id)
  }

  function switchBranch(chatId: string, messageIds: string[]) {
    if (hub.state.runs[chatId]) throw new ProblemError({ code: 'chat-busy' })
    const leafId = store.newestUnder(chatId, ...messageIds)
    if (!leafId) throw new ProblemError({ code: 'chat-gone' })
    save({ ...get(chatId), leafId })
    transcripts.showBranch(chatId, store.transcript(leafId))
  }

  /** Reads chats and assistants from the store again. A running chat keeps its branch. */
  function reload() {
    const { runs, openChatId } = hub.state
    const stored = store.list().filter(({ deletedAt }) => !deletedAt)
    const chats = stored.map((chat) => (runs[chat.id] ? { ...chat, leafId: get(chat.id).leafId } : chat))
    const { writesTitles = false } = store.habits.read()
    hub.emit({ type: 'set', patch: { chats, writesTitles, assistants: store.assistants.list() } })
    if (find(openChatId)) transcripts.open(openChatId, get(openChatId).leafId, 'all')
  }

  return {
    transcripts,
    get,
    reload,
    open,
    openNew,
    switchBranch,
    /** The chat as it runs: with its assistant's values wherever it has none. */
    setupOf(chatId?: string): Chat | undefined {
      const chat = find(chatId)
      return chat && withAssistant(chat, hub.state.assistants)
    },
    /** Opens a chat on a branch that shows the message, and gives the number of its row. */
    reveal(chatId: string, messageId: string): number {
      if (hub.state.openChatId !== chatId) transcripts.open(chatId, get(chatId).leafId, 'all')
      store.markOpened(chatId)
      const rowOf = () =>
        rowsOf(transcripts.whole(chatId)).findIndex((row) => row.some(({ id }) => id === messageId))
      if (rowOf() < 0) switchBranch(chatId, [messageId])
      return rowOf()
    },
    update: ({ id, ...patch }: Pick<Chat, 'id'> & Partial<Chat>) => save({ ...get(id), ...patch }),
    assign: (chatId: string, assistantId: string | undefined) => save(assigned(get(chatId), assistantId)),
    pickModel(chatId: string, model: string) {
      save({ ...get(chatId), model })
      store.habits.change({ picked: { model, overDefault: hub.state.settings.defaultModel } })
    },
    setWritesTitles(writesTitles: boolean) {
      store.habits.change({ writesTitles })
      hub.emit({ type: 'set', patch: { writesTitles } })
    },
    /** Without `to`, the folder goes and its chats stay. */
    moveFolder(from: string, to: string | undefined) {
      store.rewrite((chat) => (chat.folder === from ? { ...chat, folder: to } : chat))
      reload()
    },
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
  }
}
