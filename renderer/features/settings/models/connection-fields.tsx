import { Plus, X } from 'lucide-react'
import { useState, type ComponentProps } from 'react'
import { isSecretName } from '@shared/entry-texts'
import { presetOf } from '@shared/presets'
import type { Provider } from '@shared/provider'
import { requestUrl } from '@shared/request-url'
import { commonText } from '@shared/text/common'
import { modelsText } from '@shared/text/models'
import { call } from '../../../app/bridge'
import { useText } from '../../../app/text'
import { attempt } from '../../../app/toasts'
import { Button, IconButton } from '../../../ui/button'
import { Field, Input, Select } from '../../../ui/field'
import { hasAddress, isTemplate, type DraftProps } from './draft'

const apiNames: Record<Provider['api'], string> = {
  'openai-chat': 'OpenAI Chat',
  'openai-responses': 'OpenAI Responses',
  anthropic: 'Anthropic',
}

export function AddressFields({ draft, change, onTyping }: DraftProps & { onTyping(now: boolean): void }) {
  const t = useText(modelsText)
  const [wasLeft, setLeft] = useState(false)
  const url = !isTemplate(draft.baseUrl) && requestUrl(draft.api, draft.baseUrl)
  return (
    <div className="grid grid-cols-[1fr_10rem] gap-3">
      <Field
        label={t('address')}
        hint={url ? t('requestsGoTo', { url }) : isTemplate(draft.baseUrl) && t('fillResource')}
        error={wasLeft && draft.baseUrl && !hasAddress(draft) ? t('addressInvalid') : undefined}
      >
        {(control) => (
          <Input
            {...control}
            spellCheck={false}
            placeholder="https://example.com/v1"
            value={draft.baseUrl}
            onText={(baseUrl) => {
              onTyping(true)
              change({ baseUrl })
            }}
            onBlur={() => {
              onTyping(false)
              setLeft(!isTemplate(draft.baseUrl))
            }}
          />
        )}
      </Field>
      <Field label={t('api')}>
        {(control) => (
          <Select {...control} value={draft.api} onText={(api) => change({ api: api as Provider['api'] })}>
            {Object.entries(apiNames).map(([api, name]) => (
              <option key={api} value={api}>
                {name}
              </option>
            ))}
          </Select>
        )}
      </Field>
    </div>
  )
}

type SecretInputProps<Kept> = Omit<ComponentProps<typeof Input>, 'value'> & {
  value: string | Kept
  isSecret?: boolean
  onValue(value: string): void
}

function SecretInput<Kept>({
  value,
  isSecret = true,
  onValue,
  placeholder,
  ...input
}: SecretInputProps<Kept>) {
  const t = useText(commonText)
  const text = typeof value === 'string' ? value : undefined
  return (
    <Input
      {...input}
      type={isSecret && !text?.startsWith('$') ? 'password' : 'text'}
      spellCheck={false}
      placeholder={text === undefined ? t('keptSecret') : placeholder}
      value={text ?? ''}
      onText={onValue}
    />
  )
}

export function KeyFields({ draft, change }: DraftProps) {
  const t = useText(modelsText)
  const { keys } = draft
  const { needsKey, keyUrl } = presetOf(draft) ?? {}
  return (
    <div className="relative">
      <Field label={t('key')} hint={keys.length > 1 && t('keysRotate')}>
        {(control) =>
          keys.map((key, index) => (
            <div key={index} className="flex items-center gap-1">
              <SecretInput
                {...(index ? { 'aria-label': t('nthKey', { number: index + 1 }) } : control)}
                placeholder={t(needsKey ? 'keyPlaceholder' : 'keyOptional')}
                value={key}
                onValue={(text) => change({ keys: keys.with(index, text) })}
              />
              {(keys.length > 1 || typeof key !== 'string') && (
                <IconButton
                  icon={X}
                  label={t('removeKey', { number: index + 1 })}
                  onClick={() => change({ keys: keys.length > 1 ? keys.toSpliced(index, 1) : [''] })}
                />
              )}
            </div>
          ))
        }
      </Field>
      {keyUrl && (
        <button
          type="button"
          title={keyUrl}
          className="absolute top-0 right-0 rounded text-link hover:underline"
          onClick={() => attempt(call('app.openLink', keyUrl))}
        >
          {t('getKey')}
        </button>
      )}
    </div>
  )
}

/** The headers, and the buttons for what most providers do without. */
export function ExtraFields({ draft: { keys, headers }, change }: DraftProps) {
  const t = useText(modelsText)
  return (
    <div className="flex flex-col gap-1">
      {headers.length > 0 && <p className="font-medium">{t('headers')}</p>}
      {headers.map(({ name, value }, index) => (
        <div key={index} className="grid grid-cols-[1fr_2fr_auto] items-center gap-1">
          <Input
            aria-label={t('headerName', { number: index + 1 })}
            placeholder="X-Team"
            spellCheck={false}
            value={name}
            onText={(text) => change({ headers: headers.with(index, { name: text, value }) })}
          />
          <SecretInput
            aria-label={t('headerValue', { number: index + 1 })}
            isSecret={isSecretName(name)}
            value={value}
            onValue={(text) => change({ headers: headers.with(index, { name, value: text }) })}
          />
          <IconButton
            icon={X}
            label={t('removeHeader', { number: index + 1 })}
            onClick={() => change({ headers: headers.toSpliced(index, 1) })}
          />
        </div>
      ))}
      <div className="-ml-2 flex">
        <Button look="quiet" icon={Plus} onClick={() => change({ keys: [...keys, ''] })}>
          {t('addKey')}
        </Button>
        <Button
          look="quiet"
          icon={Plus}
          onClick={() => change({ headers: [...headers, { name: '', value: '' }] })}
        >
          {t('addHeader')}
        </Button>
      </div>
    </div>
  )
}
