import { Sparkles } from 'lucide-react'
import { currentModel, parseModelRef } from '@shared/model-choice'
import { modelProfile } from '@shared/model-profile'
import type { ModelChoice, SamplingRequest } from '@shared/request'
import { textsOf, unreadMedia } from '@shared/sampling-messages'
import { fieldFaultText, requestText } from '@shared/text/requests'
import { useApp } from '../../../app/state'
import { useText, type Translate } from '../../../app/text'
import { Button } from '../../../ui/button'
import { Field, Input, Select } from '../../../ui/field'
import { Note } from '../../../ui/problem-note'
import { CodeBox, Revealed } from '../../../ui/revealed'
import { useDraft } from '../../../ui/use-draft'
import { ModelOptions } from '../../chat/model-options'
import { useDecision } from '../decide'
import { readField, type FieldSchema } from '../form/fields'
import { RequestFrame } from '../request-frame'
import { EditableText, SamplingMessages } from './sampling-messages'

function whyChosen(t: Translate<typeof requestText>, choice: ModelChoice | undefined, model: string): string {
  if (choice?.model !== model) return t('byYou')
  const { reason } = choice
  if (reason.kind === 'hint') return t('byHint', { hint: reason.hint })
  return t(reason.kind === 'priority' ? reason.priority : 'byDefault')
}

/** The first review: what the server wants to send to a model. */
export function RequestReview({ request }: { request: SamplingRequest }) {
  const [t, faultText] = [useText(requestText), useText(fieldFaultText)]
  const { id, server, params, choice, reason } = request
  const { send, problem, disabled } = useDecision(id)
  const [form, setForm] = useDraft(`request:${id}`, {
    model: choice?.model,
    systemPrompt: params.systemPrompt ?? '',
    texts: textsOf(params),
    maxTokens: String(params.maxTokens),
    temperature: String(params.temperature ?? ''),
  })
  const change = (patch: Partial<typeof form>) => setForm((now) => ({ ...now, ...patch }))

  function readNumber(name: 'maxTokens' | 'temperature', schema: FieldSchema) {
    const reading = readField({ name, schema, required: name === 'maxTokens' }, form[name])
    if (reading.fault) return { error: faultText(reading.fault.code, { limit: reading.fault.limit ?? '' }) }
    return { value: reading.value as number | undefined }
  }
  const maxTokens = readNumber('maxTokens', { type: 'integer', minimum: 1, maximum: params.maxTokens })
  const temperature = readNumber('temperature', { type: 'number', minimum: 0, maximum: 2 })
  const { systemPrompt, texts } = form
  const settings = useApp((state) => state.settings)
  // A model may have been set up since the request came.
  const model = form.model ?? currentModel(settings)
  const ref = parseModelRef(model ?? '')
  const provider = settings.providers.find((candidate) => candidate.id === ref.providerId)
  const unread = provider ? unreadMedia(params, modelProfile(provider, ref.model)) : []
  const edits =
    model && maxTokens.value && !temperature.error
      ? { model, systemPrompt, texts, maxTokens: maxTokens.value, temperature: temperature.value }
      : undefined

  return (
    <RequestFrame
      request={request}
      icon={Sparkles}
      title={t('samplingTitle', { server })}
      problem={problem}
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
          <Button disabled={disabled} onClick={() => send({ kind: 'answer-myself' })}>
            {t('answerMyself')}
          </Button>
          <Button
            look="primary"
            disabled={disabled || !edits}
            onClick={() => edits && send({ kind: 'send-to-model', edits })}
          >
            {t('sendToModel')}
          </Button>
        </>
      }
    >
      {reason === 'no-rule' ? (
        <p className="text-xs text-muted">{t(reason)}</p>
      ) : (
        <Note tone="warn">{t(reason)}</Note>
      )}
      {/* Before the messages, however long they are: the server's hints chose this model. */}
      {model ? (
        <div className="grid grid-cols-[2fr_1fr_1fr] gap-3">
          <Field label={t('model')} hint={whyChosen(t, choice, model)}>
            {(control) => (
              <Select {...control} value={model} onText={(next) => change({ model: next })}>
                <ModelOptions current={model} />
              </Select>
            )}
          </Field>
          <Field label={t('maxTokens')} error={maxTokens.error}>
            {(control) => (
              <Input {...control} value={form.maxTokens} onText={(text) => change({ maxTokens: text })} />
            )}
          </Field>
          <Field label={t('temperature')} error={temperature.error}>
            {(control) => (
              <Input
                {...control}
                placeholder={t('unset')}
                value={form.temperature}
                onText={(text) => change({ temperature: text })}
              />
            )}
          </Field>
        </div>
      ) : (
        <Note tone="neutral">{t('withoutModel')}</Note>
      )}
      {unread.map((type) => (
        <Note key={type} tone="warn">
          {t(type)}
        </Note>
      ))}
      <EditableText
        label={t('systemPrompt')}
        text={systemPrompt}
        onText={(text) => change({ systemPrompt: text })}
      />
      <SamplingMessages
        messages={params.messages}
        texts={texts}
        onText={(index, text) => change({ texts: texts.with(index, text) })}
      />
      {params.tools?.length ? (
        <details>
          <summary className="text-muted wrap-anywhere">
            {t('offeredTools', { count: params.tools.length })} (
            {params.tools.map(({ name }) => name).join(', ')})
          </summary>
          <CodeBox>
            <Revealed text={JSON.stringify(params.tools, null, 2)} />
          </CodeBox>
        </details>
      ) : null}
      {params.stopSequences?.length ? (
        <p className="text-xs text-muted wrap-anywhere">
          {t('stopSequences', {
            sequences: params.stopSequences.map((text) => JSON.stringify(text)).join(', '),
          })}
        </p>
      ) : null}
    </RequestFrame>
  )
}
