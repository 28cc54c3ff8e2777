import { FolderInput } from 'lucide-react'
import { useEffect, useState } from 'react'
import { toProblem, type Problem } from '@shared/problem'
import { commonText } from '@shared/text/common'
import { exportText, transferText } from '@shared/text/transfer'
import type { BackupView, StoredBackup, TransferPreview, TransferProgress } from '@shared/transfer'
import { call } from '../../app/bridge'
import { useLanguage, useText } from '../../app/text'
import { attempt, showToast } from '../../app/toasts'
import { Button } from '../../ui/button'
import { formatTime } from '../../ui/format'
import { Modal } from '../../ui/modal'
import { Section } from '../../ui/page'
import { ProblemNote } from '../../ui/problem-note'
import { BackupDialog, describeInterval } from './backup-dialog'
import { ImportDialog } from './import-dialog'
import { JobProgress } from './job-progress'
import { StoredBackups } from './stored-backups'

type Title = 'importTitle' | 'backupTitle'

type Dialog =
  | { kind: 'working'; title: Title; step: TransferProgress['step'] }
  | { kind: 'failed'; title: Title; problem: Problem }
  | { kind: 'preview'; preview: TransferPreview }
  | { kind: 'stored'; backups: StoredBackup[] }
  | { kind: 'settings' }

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
  const common = useText(commonText)
  const exported = useText(exportText)
  const [dialog, setDialog] = useState<Dialog>()
  const [{ view, problem = view?.problem }, setStatus] = useState<{ view?: BackupView; problem?: Problem }>(
    {},
  )
  const close = () => setDialog(undefined)

  useEffect(() => {
    if (dialog) return
    call('backup.view').then(
      (read) => setStatus({ view: read }),
      (error: unknown) => setStatus({ problem: toProblem(error) }),
    )
  }, [dialog])

  /** `work` may give the dialog that follows it. */
  function start(title: Title, step: TransferProgress['step'], work: () => Promise<Dialog | void>) {
    const working: Dialog = { kind: 'working', title, step }
    const follow = (next: Dialog | void) => setDialog((now) => (now === working ? (next ?? undefined) : now))
    setDialog(working)
    work().then(follow, (error: unknown) => follow({ kind: 'failed', title, problem: toProblem(error) }))
  }

  function cancel() {
    attempt(call('transfer.cancel'))
    close()
  }

  const open = (backup?: string) =>
    start('importTitle', 'reading', async () => {
      const preview = await call('transfer.open', { backup })
      return preview && { kind: 'preview', preview }
    })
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
        <Button icon={FolderInput} className="self-start" onClick={() => open()}>
          {t('chooseFile')}
        </Button>
      </Section>
      <Section title={t('backupTitle')} hint={t('backupHint')}>
        {view && (
          <div className="card flex items-center gap-3 px-3 py-2">
            <BackupStatus view={view} />
            <Button onClick={() => setDialog({ kind: 'settings' })}>{t('setUp')}</Button>
          </div>
        )}
        {problem && <ProblemNote problem={problem} />}
        <div className="flex flex-wrap gap-2">
          {view?.place && <Button onClick={backUp}>{t('backUpNow')}</Button>}
          {view?.place && <Button onClick={list}>{t('restoreStored')}</Button>}
          <Button onClick={toFile}>{t('toFile')}</Button>
        </div>
      </Section>

      {dialog?.kind === 'working' && (
        <Modal
          title={t(dialog.title)}
          onClose={cancel}
          footer={<Button onClick={cancel}>{common('cancel')}</Button>}
        >
          <JobProgress first={dialog.step} />
        </Modal>
      )}
      {dialog?.kind === 'failed' && (
        <Modal title={t(dialog.title)} onClose={close}>
          <ProblemNote problem={dialog.problem} />
        </Modal>
      )}
      {dialog?.kind === 'preview' && <ImportDialog first={dialog.preview} onClose={close} />}
      {dialog?.kind === 'stored' && (
        <StoredBackups backups={dialog.backups} onChoose={open} onClose={close} />
      )}
      {dialog?.kind === 'settings' && view && <BackupDialog view={view} onClose={close} />}
    </>
  )
}
