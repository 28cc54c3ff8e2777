import type { Handlers } from '@shared/ipc/call'
import type { chatCalls } from '@shared/ipc/chat'
import type { Runs } from '../agent/runs'
import type { ChatList } from '../store/chat-list'

export function chatHandlers({ chats, runs }: { chats: ChatList; runs: Runs }): Handlers<typeof chatCalls> {
  return {
    'chat.new': chats.openNew,
    'chat.open': chats.open,
    'chat.update': chats.update,
    async 'chat.remove'(chatId) {
      await runs.stop(chatId)
      await chats.remove(chatId)
    },
    'chat.send': ({ chatId, text }) => runs.send(chatId, text),
    'chat.resume': runs.resume,
    'chat.context': runs.measure,
    'chat.compact': runs.compact,
    'chat.stop': runs.stop,
    'chat.skipWaiting': runs.skipWaiting,
  }
}
