import type { AssistantMessage } from '@shared/message'
import { parseModelRef } from '@shared/model-choice'
import { chatText } from '@shared/text/chat'
import { storageProblems } from '@shared/text/storage-problems'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button } from '../../ui/button'
import { Note, ProblemNote } from '../../ui/problem-note'

/** Says why an answer ended, unless it simply finished, and offers the way on. */
export function AnswerEnding({ message, isLast }: { message: AssistantMessage; isLast: boolean }) {
  const t = useText(chatText)
  const { status, chatId, text, calls } = message
  const canResume = useApp(({ runs }) => isLast && !(chatId in runs))
  const again = message.summary?.reason === 'asked' ? 'chat.compact' : 'chat.resume'
  const resume = (label: 'retry' | 'continue') =>
    canResume && <Button onClick={() => attempt(call(again, chatId))}>{t(label)}</Button>

  switch (status.kind) {
    case 'streaming':
      return null
    case 'complete':
      return (
        !text &&
        !calls.length && (
          <Note tone="neutral" actions={resume('retry')}>
            {t('emptyAnswer')}
          </Note>
        )
      )
    case 'length':
      return <Note tone="warn">{t('length')}</Note>
    case 'stopped':
      return (
        <div className="flex items-center gap-3 text-muted">
          {t('stopped')}
          {resume(calls.length ? 'continue' : 'retry')}
        </div>
      )
    case 'step-limit':
      return (
        <Note tone="neutral" actions={resume('continue')}>
          {t('stepLimit', { steps: status.steps })}
        </Note>
      )
    case 'failed': {
      const check = status.problem.code !== 'app-closed' && !(status.problem.code in storageProblems) && (
        <Button onClick={() => goTo('models', parseModelRef(message.model).providerId)}>
          {t('checkModel')}
        </Button>
      )
      return (
        <ProblemNote
          problem={status.problem}
          actions={
            canResume && (
              <>
                {resume('retry')}
                {check}
              </>
            )
          }
        />
      )
    }
  }
}
