import type { Handlers } from '@shared/ipc/call'
import type { searchCalls } from '@shared/ipc/search'
import type { ChatList } from '../store/chat-list'
import type { Database } from '../store/database'
import type { createSearcher } from '../store/searcher'

export function searchHandlers(ports: {
  databasePath: string
  database: Database
  chats: ChatList
}): Handlers<typeof searchCalls> {
  let searcher: Promise<ReturnType<typeof createSearcher>> | undefined
  return {
    async 'search.messages'(query) {
      searcher ??= import('../store/searcher').then((module) => module.createSearcher(ports.databasePath))
      return (await searcher)(query).catch((error: unknown) => Promise.reject(ports.database.explain(error)))
    },
    'search.reveal': ({ chatId, messageId }) => ports.chats.reveal(chatId, messageId),
  }
}
