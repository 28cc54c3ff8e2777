import type { Assistant } from '@shared/assistant'
import { withAssistant } from '@shared/chat'
import type { Hub } from '../hub'
import type { ChatList } from './chat-list'
import type { ChatStore } from './chats'

export type AssistantList = ReturnType<typeof createAssistantList>

export function createAssistantList(store: ChatStore, chats: Pick<ChatList, 'reload'>, hub: Hub) {
  return {
    save(assistant: Omit<Assistant, 'updatedAt'>) {
      store.assistants.save({ ...assistant, updatedAt: Date.now() })
      hub.emit({ type: 'set', patch: { assistants: store.assistants.list() } })
    },
    /** Carries assistants, and the models that chats ask side by side, over to a provider's new name. */
    renameProvider(from: string, to: string) {
      const moved = (ref: string) => (ref.startsWith(`${from}/`) ? to + ref.slice(from.length) : ref)
      for (const assistant of hub.state.assistants)
        if (assistant.model) store.assistants.save({ ...assistant, model: moved(assistant.model) })
      store.rewrite((chat) => (chat.alongside ? { ...chat, alongside: chat.alongside.map(moved) } : chat))
      chats.reload()
    },
    /** Its chats take over what they had from it, so none gains a tool or changes its model. */
    remove(id: string) {
      store.rewrite((chat) =>
        chat.assistantId === id
          ? { ...withAssistant(chat, hub.state.assistants), assistantId: undefined }
          : chat,
      )
      store.assistants.remove(id)
      chats.reload()
    },
  }
}
