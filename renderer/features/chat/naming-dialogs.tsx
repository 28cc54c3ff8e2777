import { Folder, Sparkles } from 'lucide-react'
import { useId, useState, type ReactNode } from 'react'
import { LONGEST_NAME, LONGEST_TITLE, type Chat } from '@shared/chat'
import { chatText } from '@shared/text/chat'
import { commonText } from '@shared/text/common'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button } from '../../ui/button'
import { Field, FieldNote, Input, Switch } from '../../ui/field'
import { Modal } from '../../ui/modal'
import { ProblemNote } from '../../ui/problem-note'
import { useAction } from '../../ui/use-action'
import { closeDialog } from './chat-actions'
import { folderNames, setFolded } from './sidebar-rows'

interface NameDialogProps {
  title: string
  label: string
  hint?: string
  maxLength: number
  initial: string
  save(name: string): Promise<unknown>
  children(setName: (name: string) => void): ReactNode
}

function NameDialog({ title, label, hint, maxLength, initial, save, children }: NameDialogProps) {
  const common = useText(commonText)
  const form = useId()
  const [name, setName] = useState(initial)
  return (
    <Modal
      title={title}
      onClose={closeDialog}
      footer={
        <Button look="primary" type="submit" form={form} disabled={!name.trim()}>
          {common('save')}
        </Button>
      }
    >
      <form id={form} action={() => attempt(save(name.trim()).then(closeDialog))}>
        <Field label={label} hint={hint}>
          {(control) => (
            <Input
              {...control}
              data-autofocus
              maxLength={maxLength}
              value={name}
              onText={setName}
              onFocus={({ target }) => target.select()}
            />
          )}
        </Field>
      </form>
      {children(setName)}
    </Modal>
  )
}

export function RenameDialog({ chat: { id, title } }: { chat: Chat }) {
  const t = useText(chatText)
  const writesTitles = useApp((state) => state.writesTitles)
  const { run, busy, problem } = useAction()
  return (
    <NameDialog
      title={t('rename')}
      label={t('title')}
      maxLength={LONGEST_TITLE}
      initial={title}
      save={(name) => call('chat.update', { id, title: name })}
    >
      {(setName) => (
        <>
          <Button
            icon={Sparkles}
            busy={busy}
            className="self-start"
            onClick={() => run(() => call('chat.suggestTitle', id).then(setName))}
          >
            {t('suggestTitle')}
          </Button>
          {problem && <ProblemNote problem={problem} />}
          <div className="flex items-center gap-3 border-t pt-3">
            <div className="flex-1">
              {t('writeTitles')}
              <FieldNote hint={t('writeTitlesHint')} />
            </div>
            <Switch
              label={t('writeTitles')}
              checked={writesTitles}
              onChange={(on) => attempt(call('chat.writeTitles', on))}
            />
          </div>
        </>
      )}
    </NameDialog>
  )
}

/** Moves one chat, or all those of the folder with this name. */
export function FolderDialog({ of }: { of: Chat | string }) {
  const t = useText(chatText)
  const isRenaming = typeof of === 'string'
  const folders = folderNames(useApp(({ chats }) => chats))
  const choices = isRenaming ? [] : folders

  async function save(folder: string) {
    await (isRenaming
      ? call('chat.moveFolder', { from: of, to: folder })
      : call('chat.update', { id: of.id, folder }))
    setFolded(folder, false)
  }

  return (
    <NameDialog
      title={t(isRenaming ? 'renameFolder' : 'moveToFolder')}
      label={t('folder')}
      hint={choices.length ? t('folderHint') : undefined}
      maxLength={LONGEST_NAME}
      initial={isRenaming ? of : (of.folder ?? '')}
      save={save}
    >
      {() => (
        <div className="flex flex-wrap gap-1.5 empty:hidden">
          {choices.map((name) => (
            <Button
              key={name}
              icon={Folder}
              className="max-w-full"
              onClick={() => attempt(save(name).then(closeDialog))}
            >
              <span className="truncate">{name}</span>
            </Button>
          ))}
        </div>
      )}
    </NameDialog>
  )
}
