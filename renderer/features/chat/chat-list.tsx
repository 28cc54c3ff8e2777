import { Ellipsis, Folder, FolderOpen } from 'lucide-react'
import { useMemo, useRef, useState, type ComponentProps, type KeyboardEvent, type MouseEvent } from 'react'
import { flushSync } from 'react-dom'
import { VList } from 'virtua'
import type { Chat } from '@shared/chat'
import { chatText } from '@shared/text/chat'
import { usePlace } from '../../app/navigation'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { IconButton, Spinner } from '../../ui/button'
import { stepFor } from '../../ui/menu'
import { deleteChat, openChat, openDialog } from './chat-actions'
import { RowMenu, type RowMenuPlace } from './row-menu'
import { setFolded, sidebarRows, useFoldedFolders, type SidebarRow } from './sidebar-rows'
import { useIsRunning } from './use-open-chat'

const ROW =
  'flex h-7.5 w-full items-center gap-2 rounded-md px-2 text-left -outline-offset-2 group-hover:bg-hover group-hover:pr-7.5 group-has-focus-visible:pr-7.5'

const keyOf = (row: SidebarRow) => (row.kind === 'chat' ? row.chat.id : `${row.kind} ${row.name}`)

function ChatButton({ chat, className, ...props }: ComponentProps<'button'> & { chat: Chat }) {
  const t = useText(chatText)
  const onChatPage = usePlace(({ page }) => page === 'chat')
  const isOpen = useApp(({ openChatId }) => openChatId === chat.id)
  const isRunning = useIsRunning(chat.id)
  const waiting = useApp(({ requests }) => requests.filter(({ chatId }) => chatId === chat.id).length)
  return (
    <button
      {...props}
      aria-current={isOpen && onChatPage ? 'page' : undefined}
      onClick={() => openChat(chat.id)}
      className={`${ROW} ${className} aria-[current]:bg-accent-soft! aria-[current]:text-link`}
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
}

/** One stop for Tab, however many chats there are. The arrow keys move within it. */
export function ChatList() {
  const t = useText(chatText)
  const chats = useApp((state) => state.chats)
  const folded = useFoldedFolders((state) => state.folded)
  const rows = useMemo(() => sidebarRows(chats, folded), [chats, folded])
  const stops = useMemo(() => rows.filter((row) => row.kind !== 'heading'), [rows])
  const [cursorKey, setCursorKey] = useState<string>()
  const [menu, setMenu] = useState<RowMenuPlace>()
  const cursorButton = useRef<HTMLButtonElement>(null)
  const cursor = stops.find((row) => keyOf(row) === cursorKey) ?? stops[0]

  function moveTo(row: SidebarRow | undefined) {
    if (!row) return
    flushSync(() => setCursorKey(keyOf(row)))
    const focus = (frames: number) => {
      cursorButton.current?.focus()
      // A row that was off screen is hidden until the list has measured it.
      if (frames && document.activeElement !== cursorButton.current)
        requestAnimationFrame(() => focus(frames - 1))
    }
    focus(5)
  }

  function onKeyDown(event: KeyboardEvent, row: RowMenuPlace['row']) {
    if (event.ctrlKey || event.altKey) return
    const at = stops.indexOf(row)
    const next = stepFor(event.key, at, stops.length)
    if (next !== undefined) moveTo(stops[next])
    else if (event.key === 'F2')
      openDialog(
        row.kind === 'chat'
          ? { kind: 'rename', chatId: row.chat.id }
          : { kind: 'rename-folder', folder: row.name },
      )
    else if (row.kind === 'chat' && (event.key === 'Delete' || (event.metaKey && event.key === 'Backspace')))
      attempt(deleteChat(row.chat).then(() => moveTo(stops[at + 1] ?? stops[at - 1])))
    else return
    event.preventDefault()
  }

  function drawRow(row: SidebarRow) {
    if (row.kind === 'heading')
      return (
        <h2 key={keyOf(row)} className="flex h-7.5 items-end px-2 pb-1 text-xs font-medium text-muted">
          {t(row.name)}
        </h2>
      )
    const control = {
      ref: row === cursor ? cursorButton : undefined,
      tabIndex: row === cursor ? 0 : -1,
      onFocus: () => setCursorKey(keyOf(row)),
      onKeyDown: (event: KeyboardEvent) => onKeyDown(event, row),
    }
    const showMenu = (event: MouseEvent) => {
      event.preventDefault()
      const { left, bottom } = event.currentTarget.getBoundingClientRect()
      setMenu({ row, x: Math.max(left, event.clientX), y: event.button === 2 ? event.clientY : bottom })
    }
    return (
      <div key={keyOf(row)} onContextMenu={showMenu} className="group relative pb-px">
        {row.kind === 'chat' ? (
          <ChatButton {...control} chat={row.chat} className={row.isInFolder ? 'pl-8' : ''} />
        ) : (
          <button
            {...control}
            aria-expanded={!row.isFolded}
            onClick={() => setFolded(row.name, !row.isFolded)}
            className={ROW}
          >
            {row.isFolded ? (
              <Folder aria-hidden className="opacity-75" />
            ) : (
              <FolderOpen aria-hidden className="opacity-75" />
            )}
            <span className="flex-1 truncate font-medium">{row.name}</span>
            <span aria-hidden className="text-xs text-muted">
              {row.count}
            </span>
          </button>
        )}
        <IconButton
          icon={Ellipsis}
          label={t('rowMenu')}
          aria-haspopup="menu"
          tabIndex={control.tabIndex}
          onClick={showMenu}
          className="absolute top-0 right-0 opacity-0 -outline-offset-2 group-hover:opacity-100 group-has-focus-visible:opacity-100"
        />
      </div>
    )
  }

  return (
    <nav aria-label={t('chats')} className="min-h-0 flex-1">
      {cursor ? (
        <VList data={rows} itemSize={31} keepMounted={[rows.indexOf(cursor)]} className="px-2">
          {drawRow}
        </VList>
      ) : (
        <p className="px-4 py-2 text-xs text-muted">{t('noChats')}</p>
      )}
      {menu && <RowMenu key={keyOf(menu.row)} {...menu} onClose={() => setMenu(undefined)} />}
    </nav>
  )
}
