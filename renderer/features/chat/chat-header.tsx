import { Pencil, Trash2 } from 'lucide-react'
import { useState } from 'react'
import { chatText } from '@shared/text/chat'
import { commonText } from '@shared/text/common'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button, IconButton } from '../../ui/button'
import { Field, Input } from '../../ui/field'
import { Modal } from '../../ui/modal'
import { PageHeader } from '../../ui/page'
import { draftKey, selectOpenChat } from './chat-actions'
import { ChatUsage } from './chat-usage'

interface DialogProps {
  id: string
  title: string
  close(): void
}

function RenameDialog({ id, title: before, close }: DialogProps) {
  const [t, common] = [useText(chatText), useText(commonText)]
  const [title, setTitle] = useState(before)
  return (
    <Modal
      title={t('rename')}
      onClose={close}
      footer={
        <Button look="primary" type="submit" form="rename" disabled={!title.trim()}>
          {common('save')}
        </Button>
      }
    >
      <form id="rename" action={() => attempt(call('chat.update', { id, title: title.trim() }).then(close))}>
        <Field label={t('title')}>
          {(control) => <Input {...control} data-autofocus maxLength={200} value={title} onText={setTitle} />}
        </Field>
      </form>
    </Modal>
  )
}

function RemoveDialog({ id, title, close }: DialogProps) {
  const [t, common] = [useText(chatText), useText(commonText)]
  const remove = () => attempt(call('chat.remove', id).then(() => localStorage.removeItem(draftKey(id))))
  return (
    <Modal
      title={t('remove')}
      onClose={close}
      footer={
        <>
          <Button onClick={close}>{common('cancel')}</Button>
          <Button look="danger" onClick={remove}>
            {t('confirmRemove')}
          </Button>
        </>
      }
    >
      <p className="wrap-anywhere">{t('removeHint', { title })}</p>
    </Modal>
  )
}

export function ChatHeader() {
  const t = useText(chatText)
  const chat = useApp(selectOpenChat)
  const [dialog, setDialog] = useState<'rename' | 'remove'>()
  const title = chat?.title || t('untitled')
  const Dialog = dialog === 'rename' ? RenameDialog : RemoveDialog
  return (
    <PageHeader title={title}>
      {chat?.leafId && (
        <div className="flex items-center">
          <ChatUsage chatId={chat.id} />
          <IconButton icon={Pencil} label={t('rename')} onClick={() => setDialog('rename')} />
          <IconButton icon={Trash2} label={t('remove')} onClick={() => setDialog('remove')} />
          {dialog && <Dialog id={chat.id} title={title} close={() => setDialog(undefined)} />}
        </div>
      )}
    </PageHeader>
  )
}
