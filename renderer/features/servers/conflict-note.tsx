import type { ReactNode } from 'react'
import { serverFormText } from '@shared/text/server-form'
import { useText } from '../../app/text'
import { Button } from '../../ui/button'
import { Note } from '../../ui/problem-note'

interface ConflictNoteProps {
  text: string
  onTakeTheirs?(): void
  onKeepMine(): void
  children?: ReactNode
}

/** An outside edit that crossed the person's own. Nothing is saved until they have chosen. */
export function ConflictNote({ text, onTakeTheirs, onKeepMine, children }: ConflictNoteProps) {
  const t = useText(serverFormText)
  const actions = (
    <>
      {onTakeTheirs && <Button onClick={onTakeTheirs}>{t('takeTheirs')}</Button>}
      <Button onClick={onKeepMine}>{t('keepMine')}</Button>
    </>
  )
  return (
    <Note tone="warn" actions={actions}>
      <p role="alert" className="font-medium">
        {text}
      </p>
      {children}
    </Note>
  )
}
