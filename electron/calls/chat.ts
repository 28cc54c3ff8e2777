import type { Handlers } from '@shared/ipc/call'
import type { chatCalls } from '@shared/ipc/chat'
import type { OutputPart } from '@shared/message'
import { promptTurns } from '../agent/prompt-turns'
import type { Runs } from '../agent/runs'
import type { Blobs } from '../store/blobs'
import type { ChatList } from '../store/chat-list'
import { copyPart } from '../store/tool-output'

export function chatHandlers({
  chats,
  runs,
  blobs,
}: {
  chats: ChatList
  runs: Runs
  blobs: Blobs
}): Handlers<typeof chatCalls> {
  const keep = (chatId: string, part: OutputPart) =>
    copyPart(part, blobs.read, (content) => blobs.put(chatId, content))

  return {
    'chat.new': chats.openNew,
    'chat.open': chats.open,
    'chat.update': chats.update,
    async 'chat.remove'(chatId) {
      await runs.stop(chatId)
      await chats.remove(chatId)
    },
    async 'chat.send'({ chatId, text, attachments = [] }) {
      const kept = attachments.length
        ? await Promise.all(attachments.map((part) => keep(chatId, part)))
        : undefined
      runs.send(chatId, text, kept)
    },
    async 'chat.sendPrompt'({ chatId, server, name, messages }) {
      const kept = await Promise.all(
        messages.map(async ({ role, part }) => ({ role, part: await keep(chatId, part) })),
      )
      runs.sendPrompt(chatId, `${server}/${name}`, promptTurns(kept))
    },
    'chat.resume': runs.resume,
    'chat.context': runs.measure,
    'chat.compact': runs.compact,
    'chat.stop': runs.stop,
    'chat.skipWaiting': runs.skipWaiting,
  }
}
