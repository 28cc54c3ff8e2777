import { Pencil, Trash2 } from 'lucide-react'
import { chatText } from '@shared/text/chat'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { IconButton } from '../../ui/button'
import { PageHeader } from '../../ui/page'
import { AssistantPicker } from '../assistants/assistant-picker'
import { ExportChatButton } from '../transfer/export-chat-button'
import { deleteChat, openDialog, selectOpenChat } from './chat-actions'
import { ChatUsage } from './chat-usage'

export function ChatHeader() {
  const t = useText(chatText)
  const chat = useApp(selectOpenChat)
  return (
    <PageHeader title={chat?.title || t('untitled')}>
      <div className="flex items-center">
        {chat?.leafId && <ChatUsage chatId={chat.id} />}
        {chat && <AssistantPicker chat={chat} />}
        {chat?.leafId && (
          <>
            <ExportChatButton chatId={chat.id} />
            <IconButton
              icon={Pencil}
              label={t('rename')}
              onClick={() => openDialog({ kind: 'rename', chatId: chat.id })}
            />
            <IconButton icon={Trash2} label={t('remove')} onClick={() => attempt(deleteChat(chat))} />
          </>
        )}
      </div>
    </PageHeader>
  )
}
