import { useState } from 'react'
import type { Input } from '@shared/ipc/contract'
import { toProblem, type Problem } from '@shared/problem'
import { commonText } from '@shared/text/common'
import { transferText } from '@shared/text/transfer'
import type { StoredBackup, TransferPreview, TransferProgress } from '@shared/transfer'
import { call } from '../../app/bridge'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button } from '../../ui/button'
import { Modal } from '../../ui/modal'
import { ProblemNote } from '../../ui/problem-note'
import { ImportDialog } from './import-dialog'
import { JobProgress } from './job-progress'
import { StoredBackups } from './stored-backups'

type Title = 'importTitle' | 'backupTitle'

type Dialog =
  | { kind: 'working'; title: Title; step: TransferProgress['step'] }
  | { kind: 'failed'; title: Title; problem: Problem }
  | { kind: 'preview'; preview: TransferPreview }
  | { kind: 'stored'; backups: StoredBackup[] }

/** Leads through an import or a backup: its progress, its failure or its preview. */
export function useTransferDialogs() {
  const t = useText(transferText)
  const common = useText(commonText)
  const [dialog, setDialog] = useState<Dialog>()
  const close = () => setDialog(undefined)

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

  const open = (source: Input<'transfer.open'>) =>
    start('importTitle', 'reading', async () => {
      const preview = await call('transfer.open', source)
      return preview && { kind: 'preview', preview }
    })

  const dialogs = (
    <>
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
        <StoredBackups backups={dialog.backups} onChoose={(backup) => open({ backup })} onClose={close} />
      )}
    </>
  )

  return { dialogs, isShowing: Boolean(dialog), start, open }
}
