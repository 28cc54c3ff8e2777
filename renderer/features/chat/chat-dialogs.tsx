import { lazy, Suspense } from 'react'
import { useApp } from '../../app/state'
import { useChatDialog } from './chat-actions'

const RenameDialog = lazy(async () => ({ default: (await import('./naming-dialogs')).RenameDialog }))
const FolderDialog = lazy(async () => ({ default: (await import('./naming-dialogs')).FolderDialog }))
const SetupDialog = lazy(async () => ({
  default: (await import('../assistants/setup-dialogs')).ChatSetupDialog,
}))

/** The sidebar opens these too, from any page. */
export function ChatDialogs() {
  const dialog = useChatDialog((state) => state.dialog)
  const chatId = dialog && 'chatId' in dialog && dialog.chatId
  const chat = useApp(({ chats }) => (chatId ? chats.find(({ id }) => id === chatId) : undefined))
  return (
    <Suspense>
      {dialog?.kind === 'rename-folder' && <FolderDialog of={dialog.folder} />}
      {dialog?.kind === 'folder' && chat && <FolderDialog of={chat} />}
      {dialog?.kind === 'rename' && chat && <RenameDialog chat={chat} />}
      {dialog?.kind === 'setup' && chat && <SetupDialog chat={chat} />}
    </Suspense>
  )
}
