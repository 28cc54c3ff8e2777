import { ProblemError } from '@shared/problem'
import type { Hub } from '../hub'
import { takeTurns } from '../plumbing/take-turns'
import type { Blobs } from './blobs'
import type { ChatList } from './chat-list'
import type { ChatStore } from './chats'

/** Milliseconds. The window ends the wait sooner, when it stops offering to undo. */
const LONGEST_WAIT = 30_000

interface Ports {
  store: ChatStore
  chats: ChatList
  blobs: Blobs
  hub: Hub
  log(error: unknown): void
}

export type Trash = ReturnType<typeof createTrash>

/** Deletion in two steps. The mark of the first goes last, so that the next start finishes what a crash cut short. */
export function createTrash({ store, chats, blobs, hub, log }: Ports) {
  const timers = new Map<string, NodeJS.Timeout>()
  const erasing = new Map<string, Promise<void>>()
  /** One at a time, or a write of the main thread could wait for them all. */
  const inTurn = takeTurns()

  function stopWaiting(chatId: string) {
    clearTimeout(timers.get(chatId))
    return timers.delete(chatId)
  }

  async function eraseMarked(chatId: string) {
    // A restored backup may have brought it back meanwhile.
    if (!store.get(chatId)?.deletedAt) return
    await blobs.removeAll(chatId)
    await store.eraseMessages(chatId)
    store.remove(chatId)
    hub.emit({ type: 'records-changed' })
  }

  function erase(chatId: string): Promise<void> {
    stopWaiting(chatId)
    const work =
      erasing.get(chatId) ?? inTurn(() => eraseMarked(chatId)).finally(() => erasing.delete(chatId))
    erasing.set(chatId, work)
    return work
  }

  return {
    erase,
    put(chatId: string) {
      store.saveChat({ ...chats.get(chatId), deletedAt: Date.now() })
      timers.set(chatId, setTimeout(() => void erase(chatId).catch(log), LONGEST_WAIT).unref())
      hub.emit({ type: 'chat-removed', chatId })
      if (hub.state.openChatId === chatId) chats.openNew()
    },
    takeBack(chatId: string) {
      const marked = stopWaiting(chatId) && store.get(chatId)
      if (!marked) throw new ProblemError({ code: 'chat-gone' })
      const { deletedAt: _mark, ...chat } = marked
      store.saveChat(chat)
      hub.emit({ type: 'chat', chat })
    },
    /** Before these chats are restored. An erasure that has begun is waited for, or it would take what comes back. */
    async spare(chatIds: Set<string>) {
      for (const chatId of store.deleted().filter((id) => chatIds.has(id))) {
        await erasing.get(chatId)
        const marked = store.get(chatId)
        if (marked) store.saveChat({ ...marked, deletedAt: undefined })
      }
    },

    /** At start, for what an earlier run left. */
    async empty() {
      await Promise.all(store.deleted().map(erase)).catch(log)
    },
    /** Only this process's own: the command line shares the store with a window that may still offer to undo. */
    async close() {
      await Promise.all([...timers.keys(), ...erasing.keys()].map(erase)).catch(log)
    },
  }
}
