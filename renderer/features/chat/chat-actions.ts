import { create } from 'zustand'
import type { Chat } from '@shared/chat'
import type { AppState } from '@shared/state'
import { chatText } from '@shared/text/chat'
import { fill } from '@shared/text/phrase'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useApp } from '../../app/state'
import { attempt, showToast, useToasts } from '../../app/toasts'
import { spareAttachments } from '../attachments/draft-attachments'
import { sidebarRows, useFoldedFolders } from './sidebar-rows'

export const COMPOSER_ID = 'composer'

export const selectOpenChat = ({ chats, openChatId }: AppState) => chats.find(({ id }) => id === openChatId)

export const draftKey = (chatId: string) => `draft:${chatId}`

export const focusComposer = () => document.getElementById(COMPOSER_ID)?.focus()

function show() {
  goTo('chat')
  focusComposer()
}

export function openChat(chatId: string) {
  attempt(call('chat.open', chatId).then(show))
}

export function openNewChat(assistantId?: string) {
  attempt(call('chat.new', assistantId ? { assistantId } : undefined).then(show))
}

/** Steps through the chats as the sidebar lists them. */
export function openNeighbour(step: 1 | -1) {
  const { chats, openChatId } = useApp.getState()
  const listed = sidebarRows(chats, useFoldedFolders.getState().folded).flatMap((row) =>
    row.kind === 'chat' ? row.chat : [],
  )
  const at = listed.findIndex(({ id }) => id === openChatId)
  const next = listed.at(at < 0 ? Math.min(step, 0) : (at + step) % listed.length)
  if (next) openChat(next.id)
}

type ChatDialog =
  | { kind: 'rename' | 'folder' | 'setup'; chatId: string }
  | { kind: 'rename-folder'; folder: string }

export const useChatDialog = create<{ dialog?: ChatDialog }>(() => ({}))

export const openDialog = (dialog: ChatDialog) => useChatDialog.setState({ dialog })

export const closeDialog = () => useChatDialog.setState({ dialog: undefined })

/** The chat is erased once the offer to undo is no longer on screen. */
export async function deleteChat({ id, title }: Chat) {
  const { settings, openChatId } = useApp.getState()
  const phrase = (key: keyof typeof chatText, values = {}) =>
    fill(chatText[key], settings.shownLanguage, values)
  const discardAttachments = spareAttachments(id)
  await call('chat.discard', id)
  // Held here, so that a quit leaves no draft behind.
  const draft = localStorage.getItem(draftKey(id))
  localStorage.removeItem(draftKey(id))
  let isUndone = false

  async function undo() {
    isUndone = true
    await call('chat.takeBack', id)
    if (draft) localStorage.setItem(draftKey(id), draft)
    if (openChatId === id) openChat(id)
  }

  const toast = {
    text: phrase('removed', { title: title || phrase('untitled') }),
    action: { label: phrase('undo'), run: () => attempt(undo()) },
  }
  showToast(toast)
  const stopWatching = useToasts.subscribe(({ toasts }) => {
    if (toasts.includes(toast)) return
    stopWatching()
    // A toast closes just before its action runs.
    queueMicrotask(() => isUndone || attempt(call('chat.remove', id).then(discardAttachments)))
  })
}
