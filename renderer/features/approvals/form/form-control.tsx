import type { KeyboardEvent } from 'react'
import { fieldFaultText, requestText } from '@shared/text/requests'
import { useText } from '../../../app/text'
import { Field, FieldNote, Input, RequiredMark, Select, TextArea } from '../../../ui/field'
import { joinFacts } from '../../../ui/format'
import { isKey } from '../../../ui/keys'
import { readField, type Entry, type FormField } from './fields'

interface ControlProps {
  field: FormField
  entry: Entry
  showFault: boolean
  onChange(entry: Entry): void
}

const inputTypes: Record<string, string> = { date: 'date', 'date-time': 'datetime-local' }

/** As in a one-line box. Shift+Enter breaks the line. */
function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (!isKey(event, 'Enter') || event.shiftKey) return
  event.preventDefault()
  event.currentTarget.form?.requestSubmit()
}

function Checkbox({
  label,
  checked,
  onChange,
}: {
  label: string
  checked: boolean
  onChange(on: boolean): void
}) {
  return (
    <label className="flex items-center gap-2 self-start wrap-anywhere">
      <input
        type="checkbox"
        className="size-3.5 shrink-0"
        checked={checked}
        onChange={(event) => onChange(event.target.checked)}
      />
      {label}
    </label>
  )
}

export function FormControl({ field, entry, showFault, onChange }: ControlProps) {
  const [t, faultText] = [useText(requestText), useText(fieldFaultText)]
  const { name, schema, options, required } = field
  const label = schema.title || name
  const reading = readField(field, entry)
  const error =
    showFault && reading.fault
      ? faultText(reading.fault.code, { limit: reading.fault.limit ?? '' })
      : undefined

  if (schema.type === 'boolean') {
    return (
      <div className="flex flex-col gap-1 font-medium">
        <Checkbox label={label} checked={entry === true} onChange={onChange} />
        <div className="font-normal empty:hidden">
          <FieldNote hint={schema.description} />
        </div>
      </div>
    )
  }

  if (schema.type === 'array') {
    const chosen = Array.isArray(entry) ? entry : []
    const toggle = (value: string, on: boolean) =>
      onChange(
        options
          ?.map((option) => option.value)
          .filter((other) => (other === value ? on : chosen.includes(other))),
      )
    return (
      <fieldset data-invalid={error && ''} className="flex min-w-0 flex-col gap-1">
        <legend className="mb-1 font-medium wrap-anywhere">
          {label}
          {required && <RequiredMark />}
        </legend>
        <div className="flex flex-wrap gap-x-4 gap-y-1">
          {options?.map(({ value, label: text }) => (
            <Checkbox
              key={value}
              label={text}
              checked={chosen.includes(value)}
              onChange={(on) => toggle(value, on)}
            />
          ))}
        </div>
        <FieldNote hint={schema.description} error={error} />
      </fieldset>
    )
  }

  const text = typeof entry === 'string' ? entry : ''
  const wasInterpreted =
    !reading.fault && typeof reading.value === 'number' && String(reading.value) !== text.trim()
  const hint = joinFacts([
    schema.description,
    wasInterpreted && t('readAs', { number: String(reading.value) }),
  ])
  return (
    <Field label={label} hint={hint} error={error} required={required}>
      {(control) =>
        options ? (
          <Select {...control} aria-required={required} value={text} onText={onChange}>
            {!options.some(({ value }) => value === '') && <option value="">{t('choose')}</option>}
            {options.map((option) => (
              <option key={option.value} value={option.value}>
                {option.label}
              </option>
            ))}
          </Select>
        ) : schema.type === 'string' && !schema.format ? (
          <TextArea
            {...control}
            aria-required={required}
            value={text}
            onText={onChange}
            onKeyDown={submitOnEnter}
          />
        ) : (
          <Input
            {...control}
            aria-required={required}
            type={inputTypes[schema.format ?? ''] ?? 'text'}
            step="any"
            value={text}
            onText={onChange}
          />
        )
      }
    </Field>
  )
}
