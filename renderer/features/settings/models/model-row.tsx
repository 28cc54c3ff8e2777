import { ChevronRight, X } from 'lucide-react'
import { useState } from 'react'
import type { ModelSettings } from '@shared/provider'
import { modelsText } from '@shared/text/models'
import { useLanguage, useText } from '../../../app/text'
import { Badge } from '../../../ui/badge'
import { IconButton } from '../../../ui/button'
import { Field, Input, Select } from '../../../ui/field'
import { keepInView } from '../../../ui/focus'
import { formatCount, formatMoney } from '../../../ui/quantities'

const efforts = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const

type Word = keyof typeof modelsText

interface ChoiceProps<Value> {
  label: Word
  value: Value | undefined
  options: (readonly [Value, Word])[]
  onChange(value: Value | undefined): void
}

function Choice<Value>({ label, value, options, onChange }: ChoiceProps<Value>) {
  const t = useText(modelsText)
  return (
    <Field label={t(label)}>
      {(control) => (
        <Select
          {...control}
          value={options.find(([option]) => option === value)?.[1] ?? ''}
          onText={(picked) => onChange(options.find(([, word]) => word === picked)?.[0])}
        >
          <option value="">{t('automatic')}</option>
          {options.map(([, word]) => (
            <option key={word} value={word}>
              {t(word)}
            </option>
          ))}
        </Select>
      )}
    </Field>
  )
}

interface AmountProps {
  label: Word
  initial?: number
  whole?: boolean
  onChange(value: number | undefined): void
}

/** Holds its own text, so that it can be empty or half typed. The form refuses one that is out of range. */
function Amount({ label, initial, whole, onChange }: AmountProps) {
  const t = useText(modelsText)
  return (
    <Field label={t(label)}>
      {(control) => (
        <Input
          {...control}
          type="number"
          min={whole ? 1 : 0}
          step={whole ? 1 : 'any'}
          placeholder={t('unknown')}
          defaultValue={initial}
          onChange={({ target }) =>
            onChange(target.value && target.validity.valid ? target.valueAsNumber : undefined)
          }
        />
      )}
    </Field>
  )
}

interface ModelRowProps {
  model: string
  /** The user's settings over what is known. */
  profile: ModelSettings
  isOpen: boolean
  onToggle(): void
  onChange(patch: ModelSettings): void
  onRemove(): void
}

function ModelFields({ profile, onChange }: Pick<ModelRowProps, 'profile' | 'onChange'>) {
  const t = useText(modelsText)
  const usualCurrency = useLanguage() === 'en' ? 'USD' : 'CNY'
  const [price, setPrice] = useState<Partial<NonNullable<ModelSettings['price']>>>(profile.price ?? {})

  function changePrice(patch: typeof price) {
    const next = { ...price, ...patch }
    setPrice(next)
    const { input = 0, output = 0, currency = usualCurrency } = next
    const isSet = next.input !== undefined || next.output !== undefined
    onChange({ price: isSet ? { ...next, input, output, currency } : undefined })
  }

  return (
    <div ref={keepInView} className="grid scroll-mb-3 grid-cols-4 gap-x-3 gap-y-2 px-3 pt-1 pb-3">
      <Choice
        label="vision"
        value={profile.vision}
        options={[
          [true, 'yes'],
          [false, 'no'],
        ]}
        onChange={(vision) => onChange({ vision })}
      />
      <Choice
        label="tools"
        value={profile.tools}
        options={
          [
            ['native', 'native'],
            ['prompted', 'prompted'],
          ] as const
        }
        onChange={(tools) => onChange({ tools })}
      />
      <Choice
        label="reasoningEffort"
        value={profile.reasoningEffort}
        options={efforts.map((effort) => [effort, effort] as const)}
        onChange={(reasoningEffort) => onChange({ reasoningEffort })}
      />
      <Amount
        whole
        label="contextSize"
        initial={profile.contextSize}
        onChange={(contextSize) => onChange({ contextSize })}
      />
      {(['input', 'output', 'cached'] as const).map((kind) => (
        <Amount
          key={kind}
          label={kind}
          initial={price[kind]}
          onChange={(amount) => changePrice({ [kind]: amount })}
        />
      ))}
      <Field label={t('currency')}>
        {(control) => (
          <Select
            {...control}
            value={price.currency ?? usualCurrency}
            onText={(currency) => changePrice({ currency: currency as typeof usualCurrency })}
          >
            <option>USD</option>
            <option>CNY</option>
          </Select>
        )}
      </Field>
      <p className="col-span-full text-xs text-muted">{t('priceHint')}</p>
    </div>
  )
}

export function ModelRow({ model, profile, isOpen, onToggle, onChange, onRemove }: ModelRowProps) {
  const t = useText(modelsText)
  const { vision, tools, contextSize, price } = profile
  return (
    <li>
      <div className="flex items-center gap-1.5 p-0.5">
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={onToggle}
          className="flex h-7.5 min-w-0 flex-1 items-center gap-1 rounded-md px-1.5 font-medium"
        >
          <ChevronRight aria-hidden className={`text-muted ${isOpen ? 'rotate-90' : ''}`} />
          <span className="truncate">{model}</span>
        </button>
        {vision && <Badge>{t('vision')}</Badge>}
        {tools === 'prompted' && <Badge>{t('prompted')}</Badge>}
        {contextSize && <Badge title={t('contextSize')}>{formatCount(contextSize)}</Badge>}
        {price && (
          <Badge title={`${t('input')} / ${t('output')}`}>
            {formatMoney(price.input, price.currency)} / {formatMoney(price.output, price.currency)}
          </Badge>
        )}
        <IconButton icon={X} label={t('removeModel', { model })} onClick={onRemove} />
      </div>
      {isOpen && <ModelFields profile={profile} onChange={onChange} />}
    </li>
  )
}
