import { useId, useState, type SubmitEvent } from 'react'
import type { LocalEntry } from '@shared/server-entry'
import { builtInText } from '@shared/text/built-in'
import { commonText } from '@shared/text/common'
import { call } from '../../../../app/bridge'
import { storingSecrets } from '../../../../app/secret-storage'
import { useText } from '../../../../app/text'
import { Button } from '../../../../ui/button'
import { Modal } from '../../../../ui/modal'
import { ProblemNote } from '../../../../ui/problem-note'
import { useAction } from '../../../../ui/use-action'
import type { BuiltIn } from './built-ins'
import type { Setup } from './setup'

export interface Subject {
  name: string
  entry: LocalEntry
  isNew?: boolean
}

export function SetupDialog({
  builtIn,
  subject,
  onClose,
}: {
  builtIn: BuiltIn
  subject: Subject
  onClose(): void
}) {
  const t = useText(builtInText)
  const common = useText(commonText)
  const formId = useId()
  const { name, entry, isNew } = subject
  const [setup, setSetup] = useState<Setup>({ args: entry.args, env: entry.env })
  const { busy, problem, run } = useAction()
  const isComplete = builtIn.isComplete?.(setup) ?? true

  function save(event: SubmitEvent) {
    event.preventDefault()
    const change = { name, entry: { ...entry, ...setup }, previous: isNew ? undefined : { name, entry } }
    run(async () => {
      await storingSecrets(() => call('servers.save', change))
      onClose()
      await call('servers.tidy')
    })
  }

  const footer = (
    <>
      <Button onClick={onClose}>{common('cancel')}</Button>
      <Button look="primary" type="submit" form={formId} busy={busy} disabled={!isComplete}>
        {isNew ? t('add') : common('save')}
      </Button>
    </>
  )
  return (
    <Modal title={t(builtIn.id)} footer={footer} onClose={onClose}>
      <form id={formId} onSubmit={save} className="flex flex-col gap-3.5">
        <p className="text-muted">{t(`${builtIn.id}About`)}</p>
        {builtIn.Fields && <builtIn.Fields setup={setup} onChange={setSetup} />}
        {problem && <ProblemNote problem={problem} />}
      </form>
    </Modal>
  )
}
