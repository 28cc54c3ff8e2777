import type { Handlers } from '@shared/ipc/call'
import type { chatCalls } from '@shared/ipc/chat'
import type { OutputPart } from '@shared/message'
import { promptTurns } from '../agent/prompt-turns'
import type { Runs } from '../agent/runs'
import type { Titles } from '../agent/titles'
import type { ConfiguredModels } from '../llm/configured-models'
import type { AssistantList } from '../store/assistant-list'
import type { Blobs } from '../store/blobs'
import type { ChatList } from '../store/chat-list'
import { copyPart } from '../store/tool-output'
import type { Trash } from '../store/trash'

interface Ports {
  chats: ChatList
  assistants: AssistantList
  trash: Trash
  titles: Titles
  runs: Runs
  blobs: Blobs
  models: Pick<ConfiguredModels, 'warmUp'>
}

export function chatHandlers({
  chats,
  assistants,
  trash,
  titles,
  runs,
  blobs,
  models,
}: Ports): Handlers<typeof chatCalls> {
  const keep = (chatId: string, part: OutputPart) =>
    copyPart(part, blobs.read, (content) => blobs.put(chatId, content))

  async function discard(chatId: string) {
    await runs.stop(chatId)
    trash.put(chatId)
  }

  return {
    'assistants.save': assistants.save,
    'assistants.remove': assistants.remove,
    'chat.new': (input) => chats.openNew(input?.assistantId),
    'chat.open': chats.open,
    'chat.readStart': chats.transcripts.read,
    'chat.showRows': ({ chatId, first, last }) => chats.transcripts.showRows(chatId, first, last),
    'chat.update': chats.update,
    'chat.pickModel': ({ chatId, model }) => chats.pickModel(chatId, model),
    'chat.assign': ({ chatId, assistantId }) => chats.assign(chatId, assistantId),
    'chat.moveFolder': ({ from, to }) => chats.moveFolder(from, to),
    'chat.suggestTitle': titles.suggest,
    'chat.writeTitles': chats.setWritesTitles,
    'chat.discard': discard,
    'chat.takeBack': trash.takeBack,
    async 'chat.remove'(chatId) {
      if (chats.setupOf(chatId)) await discard(chatId)
      await trash.erase(chatId)
    },
    'chat.switchBranch': ({ chatId, messageIds }) => chats.switchBranch(chatId, messageIds),
    'chat.edit': ({ chatId, messageId, text }) => runs.edit(chatId, messageId, text),
    'chat.regenerate': ({ chatId, messageId, model }) => runs.regenerate(chatId, messageId, model),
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
    'chat.context': (chatId) => chats.transcripts.read(chatId).then(() => runs.measure(chatId)),
    'chat.warmUp': (chatId) => models.warmUp(chats.setupOf(chatId)?.model),
    'chat.compact': runs.compact,
    'chat.stop': runs.stop,
    'chat.skipWaiting': runs.skipWaiting,
  }
}
