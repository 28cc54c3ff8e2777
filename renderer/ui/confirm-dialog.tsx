import { commonText } from '@shared/text/common'
import { useText } from '../app/text'
import { Button } from './button'
import { Modal } from './modal'
import { ProblemNote } from './problem-note'
import { useAction } from './use-action'

interface ConfirmDialogProps {
  title: string
  /** Names the button that does it. */
  action: string
  onConfirm(): Promise<unknown>
  onClose(): void
  /** What will be lost. */
  children: string
}

/** Asks before something that cannot be undone, and stays open to say why if that fails. */
export function ConfirmDialog({ title, action, onConfirm, onClose, children }: ConfirmDialogProps) {
  const t = useText(commonText)
  const { busy, problem, run } = useAction()
  const footer = (
    <>
      <Button data-autofocus onClick={onClose}>
        {t('cancel')}
      </Button>
      <Button look="danger" busy={busy} onClick={() => run(() => onConfirm().then(onClose))}>
        {action}
      </Button>
    </>
  )
  return (
    <Modal title={title} onClose={onClose} footer={footer}>
      <p className="wrap-anywhere">{children}</p>
      {problem && <ProblemNote problem={problem} />}
    </Modal>
  )
}
