import type { AppState } from '@shared/state'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useApp } from '../../app/state'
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

/** Steps through the chats as the sidebar lists them. */
export function openNeighbour(step: 1 | -1) {
  const { chats, openChatId } = useApp.getState()
  const listed = chats.filter(({ leafId }) => leafId)
  const at = listed.findIndex(({ id }) => id === openChatId)
  const next = listed.at(at < 0 ? Math.min(step, 0) : (at + step) % listed.length)
  if (next) openChat(next.id)
}
