import { FileIcon, FolderOpen, X } from 'lucide-react'
import { isStoredSecret, type InstallField } from '@shared/install'
import { commonText } from '@shared/text/common'
import { installText } from '@shared/text/install'
import { call } from '../../app/bridge'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { IconButton } from '../../ui/button'
import { Field, Input, Select, type ControlProps } from '../../ui/field'
import { RowList } from '../../ui/row-list'

const PICKERS = {
  file: { kind: 'file', icon: FileIcon, label: 'chooseFile' },
  directory: { kind: 'folder', icon: FolderOpen, label: 'chooseFolder' },
} as const

interface ValueProps {
  field: InstallField
  value: string
  onText(value: string): void
  control: Partial<ControlProps> & { 'aria-label'?: string; autoFocus?: boolean }
}

function ValueControl({ field, value, onText, control }: ValueProps) {
  const t = useText(installText)
  const common = useText(commonText)
  const { kind, title, secret } = field
  const options =
    kind === 'boolean'
      ? [
          ['true', t('yes')],
          ['false', t('no')],
        ]
      : field.choices?.map((choice) => [choice, choice])
  if (options) {
    return (
      <Select {...control} value={value} onText={onText}>
        {(!field.defaults.length || !options.some(([option]) => option === value)) && (
          <option value="">{t('notSet')}</option>
        )}
        {options.map(([option, label], index) => (
          <option key={index} value={option}>
            {label}
          </option>
        ))}
      </Select>
    )
  }
  const isKept = secret && isStoredSecret(value)
  const picker = kind === 'file' || kind === 'directory' ? PICKERS[kind] : undefined
  return (
    <div className="flex gap-1">
      <Input
        {...control}
        type={secret ? 'password' : 'text'}
        inputMode={kind === 'number' ? 'decimal' : undefined}
        spellCheck={false}
        className="min-w-0 flex-1"
        value={isKept ? '' : value}
        placeholder={isKept ? common('keptSecret') : field.placeholder}
        onText={onText}
      />
      {isKept && !field.required && (
        <IconButton icon={X} label={t('clearSecret', { title })} onClick={() => onText('')} />
      )}
      {picker && (
        <IconButton
          icon={picker.icon}
          label={t(picker.label, { title })}
          onClick={() =>
            attempt(call('install.choosePath', picker.kind).then((path) => path && onText(path)))
          }
        />
      )}
    </div>
  )
}

interface AnswerFieldProps {
  field: InstallField
  values: string[]
  error?: string
  onChange(values: string[]): void
}

export function AnswerField({ field, values, error, onChange }: AnswerFieldProps) {
  const t = useText(installText)
  const { title } = field
  return (
    <Field label={title} hint={field.description} required={field.required} error={error}>
      {(control) =>
        field.multiple ? (
          <RowList
            rows={values.length ? values : ['']}
            blank=""
            addLabel={t('addValue')}
            removeLabel={(number) => t('removeValue', { title, number })}
            onChange={onChange}
          >
            {(value, change, index, isNew) => (
              <ValueControl
                field={field}
                value={value}
                onText={change}
                control={index ? { 'aria-label': `${title} ${index + 1}`, autoFocus: isNew } : control}
              />
            )}
          </RowList>
        ) : (
          <ValueControl
            field={field}
            value={values[0] ?? ''}
            onText={(value) => onChange([value])}
            control={control}
          />
        )
      }
    </Field>
  )
}
