import { FolderInput } from 'lucide-react'
import { useEffect, useState } from 'react'
import { toProblem, type Problem } from '@shared/problem'
import { exportText, transferText } from '@shared/text/transfer'
import type { BackupView } from '@shared/transfer'
import { call } from '../../app/bridge'
import { useLanguage, useText } from '../../app/text'
import { showToast } from '../../app/toasts'
import { Button } from '../../ui/button'
import { formatTime } from '../../ui/format'
import { Section } from '../../ui/page'
import { ProblemNote } from '../../ui/problem-note'
import { BackupDialog, describeInterval } from './backup-dialog'
import { useTransferDialogs } from './use-transfer-dialogs'

function BackupStatus({ view: { place, everyHours, lastAt, hasPassphrase } }: { view: BackupView }) {
  const t = useText(transferText)
  const language = useLanguage()
  const last = lastAt ? t('lastAt', { time: formatTime(lastAt, language) }) : t('never')
  const facts = [
    ...(place ? [describeInterval(everyHours, t), last] : []),
    t(hasPassphrase ? 'withSecrets' : 'withoutSecrets'),
  ]
  return (
    <div className="min-w-0 flex-1">
      <p className="font-medium wrap-anywhere">
        {place?.kind === 'folder' ? place.path : (place?.url ?? t('noPlace'))}
      </p>
      <p className="text-xs text-muted">{facts.join(' · ')}</p>
    </div>
  )
}

export function DataSection() {
  const t = useText(transferText)
  const exported = useText(exportText)
  const { dialogs, isShowing, start, open } = useTransferDialogs()
  const [isSettingUp, setSettingUp] = useState(false)
  const hasDialog = isShowing || isSettingUp
  const [{ view, problem = view?.problem }, setStatus] = useState<{ view?: BackupView; problem?: Problem }>(
    {},
  )

  useEffect(() => {
    if (hasDialog) return
    call('backup.view').then(
      (read) => setStatus({ view: read }),
      (error: unknown) => setStatus({ problem: toProblem(error) }),
    )
  }, [hasDialog])

  const backUp = () =>
    start('backupTitle', 'packing', () => call('backup.now').then(() => showToast({ text: t('backedUp') })))
  const list = () =>
    start('backupTitle', 'downloading', async () => ({ kind: 'stored', backups: await call('backup.list') }))
  const toFile = () =>
    start('backupTitle', 'packing', async () => {
      const path = await call('backup.toFile')
      if (path) showToast({ text: exported('saved', { path }) })
    })

  return (
    <>
      <Section title={t('importTitle')} hint={t('importHint')}>
        <Button icon={FolderInput} className="self-start" onClick={() => open({})}>
          {t('chooseFile')}
        </Button>
      </Section>
      <Section title={t('backupTitle')} hint={t('backupHint')}>
        {view && (
          <div className="card flex items-center gap-3 px-3 py-2">
            <BackupStatus view={view} />
            <Button onClick={() => setSettingUp(true)}>{t('setUp')}</Button>
          </div>
        )}
        {problem && <ProblemNote problem={problem} />}
        <div className="flex flex-wrap gap-2">
          {view?.place && <Button onClick={backUp}>{t('backUpNow')}</Button>}
          {view?.place && <Button onClick={list}>{t('restoreStored')}</Button>}
          <Button onClick={toFile}>{t('toFile')}</Button>
        </div>
      </Section>

      {dialogs}
      {isSettingUp && view && <BackupDialog view={view} onClose={() => setSettingUp(false)} />}
    </>
  )
}
