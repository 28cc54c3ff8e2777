import { useShallow } from 'zustand/react/shallow'
import type { ToolCall } from '@shared/message'
import { approvalText } from '@shared/text/approvals'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button } from '../../ui/button'
import { decide, useArmed } from './decide'
import { decisionFor } from './tool-drafts'

/** Answers the parallel calls of one step together. */
export function BatchApproval({ calls }: { calls: ToolCall[] }) {
  const t = useText(approvalText)
  const ids = useApp(
    useShallow(({ requests }) =>
      requests
        .filter((request) => request.kind === 'tool' && calls.some(({ id }) => id === request.callId))
        .map(({ id }) => id),
    ),
  )
  const disabled = !useArmed(ids.join())
  if (ids.length < 2) return null
  const answerAll = (answer: 'once' | 'deny') =>
    attempt(Promise.all(ids.map((id) => decide(id, decisionFor(id, answer)))))
  return (
    <div className="flex items-center gap-1.5 rounded-lg bg-warn-soft py-1.5 pr-1.5 pl-3">
      <span className="flex-1 font-medium">{t('batch', { count: ids.length })}</span>
      <Button disabled={disabled} onClick={() => answerAll('once')}>
        {t('allowAll')}
      </Button>
      <Button disabled={disabled} look="danger" onClick={() => answerAll('deny')}>
        {t('denyAll')}
      </Button>
    </div>
  )
}
