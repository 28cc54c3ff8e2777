import { Pencil } from 'lucide-react'
import { useState, type ComponentProps } from 'react'
import { serverFormText } from '@shared/text/server-form'
import { useText } from '../../../app/text'
import { Button, IconButton } from '../../../ui/button'
import { Input, TextArea } from '../../../ui/field'
import { aroundSecrets, EntryText } from '../entry-text'

type ValueInputProps = Pick<
  ComponentProps<'input'>,
  'id' | 'placeholder' | 'autoFocus' | 'aria-label' | 'aria-invalid'
> & {
  value: string
  onText(text: string): void
}

/** A value of an entry. A stored secret in it shows as saved, and can be replaced but not read. */
export function ValueInput({ value, onText, ...control }: ValueInputProps) {
  const t = useText(serverFormText)
  const [typed, setTyped] = useState<string>()
  const pieces = aroundSecrets(value)
  const rest = pieces.join('')
  const type = (text: string) => {
    setTyped(text)
    onText(text)
  }

  if (pieces.length === 1 || typed === value) {
    // A one-line box would drop the line breaks of a value such as a certificate.
    const Box = value.includes('\n') ? TextArea : Input
    return (
      <Box
        {...control}
        autoFocus={control.autoFocus || typed !== undefined}
        spellCheck={false}
        className="max-h-32 font-mono"
        value={value}
        onText={type}
      />
    )
  }
  return (
    <div
      role="group"
      aria-label={control['aria-label']}
      className="control flex h-8 items-center bg-sunken py-0 pr-0"
    >
      <span className="flex-1 truncate font-mono">
        <EntryText text={value} />
      </span>
      {rest && <IconButton icon={Pencil} label={t('editAround')} onClick={() => setTyped(value)} />}
      <Button look="quiet" onClick={() => type(rest)}>
        {t('replace')}
      </Button>
    </div>
  )
}
