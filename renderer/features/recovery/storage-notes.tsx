import { useEffect, useState } from 'react'
import type { Repair } from '@shared/storage'
import { recoveryText } from '@shared/text/recovery'
import type { BackupView } from '@shared/transfer'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button } from '../../ui/button'
import { Note, ProblemNote } from '../../ui/problem-note'
import { useTransferDialogs } from '../transfer/use-transfer-dialogs'

function RepairNote({ repair: { keptAt, ...counts } }: { repair: Repair }) {
  const t = useText(recoveryText)
  const { dialogs, start, open } = useTransferDialogs()
  const [backups, setBackups] = useState<BackupView>()
  const [hasCopy, setHasCopy] = useState(false)

  useEffect(() => {
    attempt(call('backup.view').then(setBackups))
    attempt(call('recovery.hasCopy').then(setHasCopy))
  }, [])

  const openNewest = () =>
    start('backupTitle', 'downloading', async () => {
      const [newest] = await call('backup.list')
      const preview = newest && (await call('transfer.open', { backup: newest.name }))
      return preview ? { kind: 'preview', preview } : { kind: 'stored', backups: [] }
    })

  const actions = (
    <>
      {backups?.place && <Button onClick={openNewest}>{t('fromNewest')}</Button>}
      {hasCopy && <Button onClick={() => open({ copy: true })}>{t('fromCopy')}</Button>}
      <Button onClick={() => open({})}>{t('fromFile')}</Button>
      <Button onClick={() => attempt(call('recovery.showKept'))}>{t('showKept')}</Button>
      <Button onClick={() => attempt(call('recovery.dismiss'))}>{t('dismiss')}</Button>
    </>
  )

  return (
    <>
      <Note actions={actions}>
        <p className="font-medium">{t('repaired')}</p>
        <p>{t('rescued', { ...counts, name: keptAt.replace(/^.*[\\/]/, '') })}</p>
        <p>{t(backups?.place && backups.everyHours ? 'restoreHintPaused' : 'restoreHint')}</p>
      </Note>
      {dialogs}
    </>
  )
}

export function StorageNotes() {
  const t = useText(recoveryText)
  const { unsaved, damage, repair } = useApp((state) => state.storage)
  if (damage) {
    const restart = <Button onClick={() => attempt(call('start.again'))}>{t('restartToRepair')}</Button>
    return <ProblemNote problem={damage} actions={restart} />
  }
  if (unsaved) return <ProblemNote problem={unsaved}>{t('unsaved')}</ProblemNote>
  return repair && <RepairNote repair={repair} />
}
