import { Bot, Pencil, Plus, Trash2 } from 'lucide-react'
import { useState } from 'react'
import type { Assistant } from '@shared/assistant'
import { parseModelRef } from '@shared/model-choice'
import { assistantText } from '@shared/text/assistants'
import { shellText } from '@shared/text/shell'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { Button, IconButton } from '../../ui/button'
import { ConfirmDialog } from '../../ui/confirm-dialog'
import { EmptyState, PageBody, PageHeader } from '../../ui/page'
import { openNewChat } from '../chat/chat-actions'
import { AssistantDialog } from './setup-dialogs'

const PREVIEW_LENGTH = 300

function RemoveDialog({ assistant: { id, name }, close }: { assistant: Assistant; close(): void }) {
  const t = useText(assistantText)
  return (
    <ConfirmDialog
      title={t('remove', { name })}
      action={t('confirmRemove')}
      onConfirm={() => call('assistants.remove', id)}
      onClose={close}
    >
      {t('removeHint')}
    </ConfirmDialog>
  )
}

export function AssistantsPage() {
  const [t, shell] = [useText(assistantText), useText(shellText)]
  const assistants = useApp((state) => state.assistants)
  const [dialog, setDialog] = useState<{ kind: 'edit' | 'remove'; assistant?: Assistant }>()
  const close = () => setDialog(undefined)
  const add = (
    <Button look="primary" icon={Plus} onClick={() => setDialog({ kind: 'edit' })}>
      {t('add')}
    </Button>
  )

  function drawRow(assistant: Assistant) {
    const { id, name, model, systemPrompt } = assistant
    return (
      <li key={id} aria-label={name} className="flex items-center gap-1 py-2 pr-2 pl-3">
        <div className="mr-2 min-w-0 flex-1">
          <p className="truncate font-medium">
            {name}
            {model && (
              <span className="ml-2 text-xs font-normal text-muted">{parseModelRef(model).model}</span>
            )}
          </p>
          <p className="truncate text-muted">{systemPrompt?.slice(0, PREVIEW_LENGTH) || t('noPrompt')}</p>
        </div>
        <Button onClick={() => openNewChat(id)}>{t('startChat')}</Button>
        <IconButton
          icon={Pencil}
          label={t('edit', { name })}
          onClick={() => setDialog({ kind: 'edit', assistant })}
        />
        <IconButton
          icon={Trash2}
          label={t('remove', { name })}
          onClick={() => setDialog({ kind: 'remove', assistant })}
        />
      </li>
    )
  }

  return (
    <>
      <PageHeader title={shell('assistants')}>{assistants.length > 0 && add}</PageHeader>
      {assistants.length ? (
        <PageBody>
          <ul className="card divide-y">{assistants.map(drawRow)}</ul>
        </PageBody>
      ) : (
        <EmptyState icon={Bot} title={t('emptyTitle')} hint={t('emptyHint')}>
          {add}
        </EmptyState>
      )}
      {dialog?.kind === 'edit' && <AssistantDialog assistant={dialog.assistant} close={close} />}
      {dialog?.kind === 'remove' && dialog.assistant && (
        <RemoveDialog assistant={dialog.assistant} close={close} />
      )}
    </>
  )
}
