import { CircleAlert, Info, TriangleAlert } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { currentModel, parseModelRef } from '@shared/model-choice'
import { explain, type Problem, type ProblemCode } from '@shared/problem'
import { attachmentText } from '@shared/text/attachments'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useApp } from '../../app/state'
import { useLanguage, useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { formatBytes } from '../../ui/quantities'
import { focusComposer, selectOpenChat } from '../chat/chat-actions'
import { Chip, ChipList } from './attachments'
import { detach, readyParts, useShareRead, type DraftAttachment } from './draft-attachments'

const HARMLESS = new Set<ProblemCode>(['attachment-scaled', 'attachment-vision-unknown'])

const marks = {
  failure: <CircleAlert aria-hidden className="mt-px size-3.5! text-bad" />,
  warning: <TriangleAlert aria-hidden className="mt-px size-3.5! text-warn" />,
  harmless: <Info aria-hidden className="mt-px size-3.5! text-muted" />,
}

interface RemarkProps {
  problem: Problem
  about?: string
  isFailure?: boolean
  children?: ReactNode
}

function Remark({ problem, about, isFailure, children }: RemarkProps) {
  const language = useLanguage()
  const { cause, fix } = explain(problem, language)
  return (
    <p
      role={isFailure ? 'alert' : 'status'}
      title={problem.detail}
      className="flex gap-1.5 text-xs wrap-anywhere"
    >
      {marks[isFailure ? 'failure' : HARMLESS.has(problem.code) ? 'harmless' : 'warning']}
      <span>
        {about && <b className="mr-1.5 font-medium">{about}</b>}
        {cause}
        {language === 'en' && ' '}
        <span className="text-muted">{fix}</span> {children}
      </span>
    </p>
  )
}

function Progress({ id, name }: { id: string; name: string }) {
  const t = useText(attachmentText)
  const share = useShareRead((shares) => shares[id])
  return (
    <progress
      aria-label={t('reading', { name })}
      value={share}
      className="mr-1 h-1 w-10 shrink-0 appearance-none overflow-hidden rounded-full indeterminate:animate-pulse [&::-webkit-progress-bar]:bg-edge [&::-webkit-progress-value]:bg-accent"
    />
  )
}

interface DraftProps {
  chatId: string
  attachments: DraftAttachment[]
}

/** What the chat's model would not get, said before anything is sent. */
function ModelWarnings({ chatId, attachments }: DraftProps) {
  const t = useText(attachmentText)
  const settings = useApp((state) => state.settings)
  const model = useApp((state) => currentModel(state.settings, selectOpenChat(state)?.model))
  const [warnings, setWarnings] = useState<Problem[]>([])

  useEffect(() => {
    let isCurrent = true
    const checked = call('attachments.check', { chatId, parts: readyParts(attachments) })
    // An attachment that is removed meanwhile takes its content with it, which is no failure.
    attempt(
      checked.then(
        (found) => isCurrent && setWarnings(found),
        (error) => isCurrent && Promise.reject(error),
      ),
    )
    return () => {
      isCurrent = false
    }
  }, [chatId, attachments, model, settings])

  if (!model) return null
  const { providerId, model: name } = parseModelRef(model)
  return warnings.map((problem) => (
    <Remark key={problem.code} problem={{ ...problem, values: { ...problem.values, model: name } }}>
      <button
        onClick={() => goTo('models', providerId)}
        className="whitespace-nowrap text-link hover:underline"
      >
        {t('modelSettings')}
      </button>
    </Remark>
  ))
}

export function DraftList({ chatId, attachments }: DraftProps) {
  function remove(attachment: DraftAttachment) {
    detach(chatId, [attachment])
    focusComposer()
  }

  return (
    <div className="flex max-h-[36vh] flex-col gap-1.5 overflow-y-auto px-2.5 pt-2.5">
      <ChipList>
        {attachments.map((attachment) => {
          const { id, file, state } = attachment
          return (
            <Chip
              key={id}
              name={file?.name}
              part={state.kind === 'ready' ? state.part : undefined}
              hasFailed={state.kind === 'failed'}
              onRemove={() => remove(attachment)}
            >
              {file && (
                <span className="shrink-0 pr-1 text-muted tabular-nums">{formatBytes(file.size)}</span>
              )}
              {file && state.kind === 'reading' && <Progress id={id} name={file.name} />}
            </Chip>
          )
        })}
      </ChipList>
      <ModelWarnings chatId={chatId} attachments={attachments} />
      {attachments.map(({ id, file, state }) =>
        state.kind === 'failed' ? (
          <Remark key={id} isFailure about={file?.name} problem={state.problem} />
        ) : (
          state.kind === 'ready' &&
          state.notes.map((note) => <Remark key={id + note.code} about={file?.name} problem={note} />)
        ),
      )}
    </div>
  )
}
