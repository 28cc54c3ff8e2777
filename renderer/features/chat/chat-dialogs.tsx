import { useApp } from '../../app/state'
import { later } from '../../ui/later'
import { useChatDialog } from './chat-actions'

const RenameDialog = later(async () => (await import('./naming-dialogs')).RenameDialog)
const FolderDialog = later(async () => (await import('./naming-dialogs')).FolderDialog)
const SetupDialog = later(async () => (await import('../assistants/setup-dialogs')).ChatSetupDialog)

/** The sidebar opens these too, from any page. */
export function ChatDialogs() {
  const dialog = useChatDialog((state) => state.dialog)
  const chatId = dialog && 'chatId' in dialog && dialog.chatId
  const chat = useApp(({ chats }) => (chatId ? chats.find(({ id }) => id === chatId) : undefined))
  return (
    <>
      {dialog?.kind === 'rename-folder' && <FolderDialog of={dialog.folder} />}
      {dialog?.kind === 'folder' && chat && <FolderDialog of={chat} />}
      {dialog?.kind === 'rename' && chat && <RenameDialog chat={chat} />}
      {dialog?.kind === 'setup' && chat && <SetupDialog chat={chat} />}
    </>
  )
}
