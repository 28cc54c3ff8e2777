import { MessageCircleQuestion } from 'lucide-react'
import { useId, useState, type SubmitEvent } from 'react'
import { flushSync } from 'react-dom'
import type { FormRequest } from '@shared/request'
import { requestText } from '@shared/text/requests'
import { useText } from '../../../app/text'
import { Button } from '../../../ui/button'
import { Revealed } from '../../../ui/revealed'
import { useDraft } from '../../../ui/use-draft'
import { useDecision } from '../decide'
import { RequestFrame } from '../request-frame'
import { TurnDownButtons } from '../turn-down-buttons'
import { fieldsOf, initialEntry, readField } from './fields'
import { FormControl } from './form-control'

export function FormDialog({ request }: { request: FormRequest }) {
  const t = useText(requestText)
  const formId = useId()
  const { id, server, message, schema } = request
  const decision = useDecision(id)
  const { send, problem, disabled } = decision
  const fields = fieldsOf(schema)
  const [entries, setEntries] = useDraft(`request:${id}`, fields.map(initialEntry))
  const [wasSubmitted, setWasSubmitted] = useState(false)

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault()
    if (disabled) return
    const form = event.currentTarget
    flushSync(() => setWasSubmitted(true))
    const invalid = form.querySelector<HTMLElement>('[aria-invalid=true], [data-invalid] input')
    if (invalid) return invalid.focus()
    // A half-typed date reads as blank, and would be dropped without a word.
    if (!form.reportValidity()) return
    const answers = fields.flatMap((field, index) => {
      const reading = readField(field, entries[index])
      return reading.fault || reading.value === undefined ? [] : [[field.name, reading.value] as const]
    })
    send({ kind: 'submit', content: Object.fromEntries(answers) })
  }

  return (
    <RequestFrame
      request={request}
      icon={MessageCircleQuestion}
      title={t('formTitle', { server })}
      problem={problem}
      onEscape={() => disabled || send({ kind: 'cancel' })}
      footer={
        <>
          <TurnDownButtons {...decision} />
          <Button look="primary" type="submit" form={formId} disabled={disabled}>
            {t('submit')}
          </Button>
        </>
      }
    >
      <p className="text-base whitespace-pre-wrap wrap-anywhere">
        <Revealed text={message} />
      </p>
      <form id={formId} noValidate onSubmit={submit} className="flex flex-col gap-3">
        {fields.map((field, index) => (
          <FormControl
            key={field.name}
            field={field}
            entry={entries[index]}
            showFault={wasSubmitted}
            onChange={(entry) => setEntries((now) => now.with(index, entry))}
          />
        ))}
      </form>
      {fields.length > 0 && <p className="text-xs text-muted wrap-anywhere">{t('formHint', { server })}</p>}
    </RequestFrame>
  )
}
