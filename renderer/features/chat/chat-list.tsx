import { memo, useMemo } from 'react'
import { VList } from 'virtua'
import type { Chat } from '@shared/chat'
import { chatText } from '@shared/text/chat'
import { usePlace } from '../../app/navigation'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { Spinner } from '../../ui/button'
import { openChat } from './chat-actions'

const ChatRow = memo(function ChatRow({ chat }: { chat: Chat }) {
  const t = useText(chatText)
  const onChatPage = usePlace(({ page }) => page === 'chat')
  const isOpen = useApp(({ openChatId }) => openChatId === chat.id)
  const isRunning = useApp(({ runs }) => chat.id in runs)
  const waiting = useApp(({ requests }) => requests.filter(({ chatId }) => chatId === chat.id).length)
  return (
    <button
      aria-current={isOpen && onChatPage ? 'page' : undefined}
      onClick={() => openChat(chat.id)}
      className="mb-px flex h-7.5 w-full items-center gap-2 rounded-md px-2 text-left -outline-offset-2 hover:bg-hover aria-[current]:bg-accent-soft aria-[current]:text-link"
    >
      <span className="flex-1 truncate">{chat.title || t('untitled')}</span>
      {waiting > 0 ? (
        <span
          role="img"
          aria-label={t('needsYou')}
          className="rounded-full bg-warn-soft px-1.5 text-xs font-semibold text-warn ring-1 ring-warn/40"
        >
          {waiting}
        </span>
      ) : (
        isRunning && (
          <span role="img" aria-label={t('answering')} className="text-muted">
            <Spinner />
          </span>
        )
      )}
    </button>
  )
})

export function ChatList() {
  const t = useText(chatText)
  const chats = useApp((state) => state.chats)
  const started = useMemo(() => chats.filter(({ leafId }) => leafId), [chats])
  return (
    <nav aria-label={t('chats')} className="min-h-0 flex-1">
      {started.length ? (
        <VList data={started} itemSize={31} className="px-2">
          {(chat) => <ChatRow key={chat.id} chat={chat} />}
        </VList>
      ) : (
        <p className="px-4 py-2 text-xs text-muted">{t('noChats')}</p>
      )}
    </nav>
  )
}
