import { useId, useState, type SyntheticEvent } from 'react'
import { flushSync } from 'react-dom'
import type { EntrySave } from '@shared/config'
import { commonText } from '@shared/text/common'
import { serverFormText } from '@shared/text/server-form'
import { call } from '../../../app/bridge'
import { goTo } from '../../../app/navigation'
import { storingSecrets } from '../../../app/secret-storage'
import { useApp } from '../../../app/state'
import { useText } from '../../../app/text'
import { Button } from '../../../ui/button'
import { useAction } from '../../../ui/use-action'
import { ConflictNote } from '../conflict-note'
import { closeEditor } from '../editing'
import { EditorModal } from '../editor-modal'
import { EntrySummary } from '../entry-text'
import { listedAs } from '../listed'
import { useWording } from '../wording'
import { readDraft, toDraft } from './draft'
import { DraftFields } from './draft-fields'

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other)

/** Adds a server, or with `name` edits one. */
export function ServerForm({ name }: { name?: string }) {
  const t = useText(serverFormText)
  const common = useText(commonText)
  const wording = useWording()
  const formId = useId()
  const config = useApp((state) => state.config)
  const inFile = name === undefined ? undefined : listedAs(config, name)
  const [previous, setPrevious] = useState<EntrySave['previous']>(inFile)
  const [draft, setDraft] = useState(() => toDraft(name, inFile?.entry))
  const [showsFaults, setShowsFaults] = useState(false)
  const { busy, problem, run } = useAction()

  const { entry, faults } = readDraft(draft, previous?.entry)
  const newName = draft.name === name ? name : draft.name.trim()
  if (!busy && newName !== name && listedAs(config, newName))
    faults.set('name', { code: 'entry-name-taken', values: { name: newName } })
  const hasConflict = !busy && !isSame(inFile, previous)

  function errorAt(place: string) {
    const fault = showsFaults ? faults.get(place) : undefined
    if (!fault) return undefined
    if ('phrase' in fault) return t(fault.phrase, { name: fault.name ?? '' })
    return wording(fault)
  }

  function save(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault()
    const form = event.currentTarget
    flushSync(() => setShowsFaults(true))
    const wrong = form.querySelector<HTMLElement>('[aria-invalid=true]')
    wrong?.closest('details')?.setAttribute('open', '')
    wrong?.focus()
    if (faults.size) return
    run(async () => {
      await storingSecrets(() => call('servers.save', { name: newName, entry, previous }))
      goTo('servers', newName)
      closeEditor()
    })
  }

  function takeTheirs() {
    setPrevious(inFile)
    setDraft(toDraft(name, inFile?.entry))
  }

  const conflict = hasConflict && (
    <ConflictNote
      text={t(inFile?.entry ? 'entryConflict' : 'entryGone', { name: name ?? '' })}
      onTakeTheirs={inFile?.entry && takeTheirs}
      onKeepMine={() => setPrevious(inFile)}
    >
      {inFile?.entry && <EntrySummary entry={inFile.entry} className="max-h-20" />}
    </ConflictNote>
  )
  return (
    <EditorModal
      title={name === undefined ? t('addTitle') : t('editTitle', { name })}
      isDirty={!isSame(draft, toDraft(name, previous?.entry))}
      problem={problem}
      notice={conflict}
      actions={
        <Button look="primary" type="submit" form={formId} busy={busy} disabled={hasConflict}>
          {common('save')}
        </Button>
      }
    >
      <form id={formId} onSubmit={save} className="flex flex-col gap-3">
        <DraftFields
          draft={draft}
          errorAt={errorAt}
          change={(patch) => setDraft((now) => ({ ...now, ...patch }))}
        />
      </form>
    </EditorModal>
  )
}
