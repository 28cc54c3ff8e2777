import { useState, type ReactNode } from 'react'
import type { Problem } from '@shared/problem'
import { commonText } from '@shared/text/common'
import { serverFormText } from '@shared/text/server-form'
import { useText } from '../../app/text'
import { Button } from '../../ui/button'
import { Modal } from '../../ui/modal'
import { ProblemNote } from '../../ui/problem-note'
import { closeEditor } from './editing'

interface EditorModalProps {
  title: string
  /** Closing would lose typed text, so Escape asks first. */
  isDirty: boolean
  problem?: Problem
  /** Stays in view, above the buttons. */
  notice?: ReactNode
  actions: ReactNode
  children: ReactNode
}

export function EditorModal({ title, isDirty, problem, notice, actions, children }: EditorModalProps) {
  const t = useText(serverFormText)
  const common = useText(commonText)
  const [isAsking, setAsking] = useState(false)
  const footer = isAsking ? (
    <>
      <p role="alert" className="flex-1 font-medium">
        {t('discardQuestion')}
      </p>
      <Button look="danger" onClick={closeEditor}>
        {t('discard')}
      </Button>
      <Button key="keep" autoFocus onClick={() => setAsking(false)}>
        {t('keepEditing')}
      </Button>
    </>
  ) : (
    <>
      {(notice || problem) && (
        <div className="w-full">{notice || (problem && <ProblemNote problem={problem} />)}</div>
      )}
      <Button onClick={closeEditor}>{common('cancel')}</Button>
      {actions}
    </>
  )
  const close = () => (isDirty ? setAsking(true) : closeEditor())

  return (
    <Modal wide title={title} footer={footer} onClose={close}>
      {children}
    </Modal>
  )
}
