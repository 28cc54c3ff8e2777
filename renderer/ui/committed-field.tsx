import { useState } from 'react'
import { Field, Input } from './field'
import { isKey } from './keys'

interface CommittedFieldProps {
  label: string
  hint?: string
  placeholder?: string
  value: string
  /** Saves the text, or says what is wrong with it. */
  commit(text: string): string | undefined
}

/** A setting that saves itself on Enter or when the focus leaves. */
export function CommittedField({ label, hint, placeholder, value, commit }: CommittedFieldProps) {
  const [edit, setEdit] = useState<{ of: string; text: string; error?: string }>()
  const current = edit?.of === value ? edit : undefined
  const finish = () => current && setEdit({ ...current, error: commit(current.text.trim()) })
  return (
    <Field label={label} hint={hint} error={current?.error}>
      {(control) => (
        <Input
          {...control}
          placeholder={placeholder}
          value={current?.text ?? value}
          onText={(text) => setEdit({ of: value, text })}
          onBlur={finish}
          onKeyDown={(event) => isKey(event, 'Enter') && finish()}
        />
      )}
    </Field>
  )
}
