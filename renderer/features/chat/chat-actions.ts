import type { AppState } from '@shared/state'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { attempt } from '../../app/toasts'

export const COMPOSER_ID = 'composer'

export const selectOpenChat = ({ chats, openChatId }: AppState) => chats.find(({ id }) => id === openChatId)

export const draftKey = (chatId: string) => `draft:${chatId}`

function show() {
  goTo('chat')
  document.getElementById(COMPOSER_ID)?.focus()
}

export function openChat(chatId: string) {
  attempt(call('chat.open', chatId).then(show))
}

export function openNewChat() {
  attempt(call('chat.new').then(show))
}
