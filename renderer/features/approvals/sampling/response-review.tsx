import { RefreshCw, Sparkles } from 'lucide-react'
import type { SamplingDraft, SamplingRequest } from '@shared/request'
import { blocksOf } from '@shared/sampling-messages'
import { requestText } from '@shared/text/requests'
import { useText } from '../../../app/text'
import { Button } from '../../../ui/button'
import { Field, TextArea } from '../../../ui/field'
import { tabStopIfScrolls } from '../../../ui/focus'
import { Note, ProblemNote } from '../../../ui/problem-note'
import { useDraft } from '../../../ui/use-draft'
import { useDecision } from '../decide'
import { RequestFrame } from '../request-frame'
import { EditableText, FixedBlock } from './sampling-messages'

/** The second review: what goes back to the server. */
export function ResponseReview({ request, draft }: { request: SamplingRequest; draft: SamplingDraft }) {
  const t = useText(requestText)
  const { id, server, params } = request
  const { model, status, calls, attempt } = draft
  const { send, problem, disabled } = useDecision(id)
  const [edits, setEdits] = useDraft<{ text?: string; callArguments?: string[] }>(
    `response:${id}:${model ? attempt : 'own'}`,
    {},
  )
  const text = edits.text ?? draft.text
  const callArguments = edits.callArguments ?? calls.map((call) => call.arguments)
  const isReady = status.kind === 'ready'
  const question = params.messages.slice(-1).flatMap(blocksOf)

  return (
    <RequestFrame
      request={request}
      icon={Sparkles}
      title={t('samplingTitle', { server })}
      problem={status.kind === 'failed' ? status.problem : problem}
      footer={
        <>
          <Button
            look="danger"
            className="mr-auto"
            disabled={disabled}
            onClick={() => send({ kind: 'deny' })}
          >
            {t('deny')}
          </Button>
          <Button onClick={() => send({ kind: 'back' })}>{t('back')}</Button>
          {model && (
            <Button icon={RefreshCw} disabled={disabled} onClick={() => send({ kind: 'regenerate' })}>
              {t('regenerate')}
            </Button>
          )}
          <Button
            look="primary"
            busy={status.kind === 'streaming'}
            disabled={disabled || !isReady}
            onClick={() => send({ kind: 'send-to-server', text, callArguments })}
          >
            {t('sendToServer')}
          </Button>
        </>
      }
    >
      <div className="flex flex-col gap-1">
        <p className="font-medium">{t('lastWords')}</p>
        <div ref={tabStopIfScrolls} className="flex max-h-28 flex-col gap-1 overflow-y-auto *:shrink-0">
          {question.map((block, index) => (
            <FixedBlock key={index} block={block} />
          ))}
        </div>
      </div>
      <Field label={t('response')} hint={model ? t('fromModel', { model }) : t('fromYou')}>
        {(control) => (
          <TextArea
            {...control}
            autoFocus={!model}
            readOnly={!isReady}
            value={text}
            onText={(next) => setEdits({ ...edits, text: next })}
            className={calls.length ? '' : 'min-h-24'}
          />
        )}
      </Field>
      {draft.isCutOff && <Note tone="warn">{t(draft.text ? 'cutOff' : 'cutOffEmpty')}</Note>}
      {draft.warning && <ProblemNote tone="warn" problem={draft.warning} />}
      {calls.map((call, index) => (
        <EditableText
          key={call.id}
          label={t('toolUse', { tool: call.name })}
          text={callArguments[index] ?? ''}
          onText={(next) => setEdits({ ...edits, callArguments: callArguments.with(index, next) })}
        />
      ))}
    </RequestFrame>
  )
}
