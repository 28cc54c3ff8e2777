import { FolderInput, FolderMinus, Pencil, Pin, PinOff, Trash2 } from 'lucide-react'
import { useRef } from 'react'
import type { Chat } from '@shared/chat'
import { chatText } from '@shared/text/chat'
import { call } from '../../app/bridge'
import { useText, type Translate } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Menu, type MenuItem } from '../../ui/menu'
import { deleteChat, openDialog } from './chat-actions'
import type { SidebarRow } from './sidebar-rows'

export interface RowMenuPlace {
  row: Exclude<SidebarRow, { kind: 'heading' }>
  x: number
  y: number
}

/** Pixels that the longest menu needs below its top. */
const ROOM = 170

function chatItems(chat: Chat, t: Translate<typeof chatText>): MenuItem[] {
  const { id, pinned, folder } = chat
  const update = (patch: Partial<Chat>) => () => attempt(call('chat.update', { id, ...patch }))
  return [
    { icon: Pencil, label: t('rename'), run: () => openDialog({ kind: 'rename', chatId: id }) },
    { icon: pinned ? PinOff : Pin, label: t(pinned ? 'unpin' : 'pin'), run: update({ pinned: !pinned }) },
    { icon: FolderInput, label: t('moveToFolder'), run: () => openDialog({ kind: 'folder', chatId: id }) },
    ...(folder ? [{ icon: FolderMinus, label: t('leaveFolder'), run: update({ folder: undefined }) }] : []),
    { icon: Trash2, label: t('remove'), isDanger: true, run: () => attempt(deleteChat(chat)) },
  ]
}

const folderItems = (folder: string, t: Translate<typeof chatText>): MenuItem[] => [
  { icon: Pencil, label: t('renameFolder'), run: () => openDialog({ kind: 'rename-folder', folder }) },
  {
    icon: FolderMinus,
    label: t('removeFolder'),
    run: () => attempt(call('chat.moveFolder', { from: folder })),
  },
]

const show = (popover: HTMLElement | null) => popover?.showPopover()

export function RowMenu({ row, x, y, onClose }: RowMenuPlace & { onClose(): void }) {
  const t = useText(chatText)
  const opener = useRef(document.activeElement as HTMLElement | null)

  function close() {
    opener.current?.focus()
    onClose()
  }

  return (
    <div
      ref={show}
      // On macOS and Linux the menu opens with the button still down, and letting go would dismiss an automatic popover.
      popover="manual"
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || onClose()}
      onKeyDown={({ key }) => key === 'Escape' && close()}
      style={{ left: x, top: Math.min(y, innerHeight - ROOM) }}
      className="card inset-auto min-w-44 p-1 text-ink shadow-float"
    >
      <Menu
        label={t('rowMenu')}
        items={row.kind === 'chat' ? chatItems(row.chat, t) : folderItems(row.name, t)}
        close={close}
      />
    </div>
  )
}
