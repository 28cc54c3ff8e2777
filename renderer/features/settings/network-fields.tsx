import { useState } from 'react'
import { isWebAddress } from '@shared/links'
import { settingsText } from '@shared/text/settings'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { CommittedField } from '../../ui/committed-field'
import { Field, Select } from '../../ui/field'
import { updateSettings } from './preferences'

export function NetworkFields() {
  const t = useText(settingsText)
  const settings = useApp((state) => state.settings)
  const { proxy = { mode: 'system' } } = settings
  // A custom proxy is saved only once it has an address.
  const [wantsCustom, setWantsCustom] = useState(false)
  const mode = wantsCustom ? 'custom' : proxy.mode

  function chooseMode(next: string) {
    setWantsCustom(next === 'custom')
    if (next === 'system' || next === 'none') updateSettings({ proxy: { mode: next } })
  }

  function commitProxy(typed: string) {
    const text = typed.normalize('NFKC')
    const url = text.includes('://') ? text : `http://${text}`
    if (!/^(https?|socks[45]?):\/\/\S/.test(url) || !URL.canParse(url)) return t('proxyFault')
    updateSettings({ proxy: { mode: 'custom', url } })
    return undefined
  }

  return (
    <div className="grid grid-cols-2 gap-3">
      <Field label={t('proxy')}>
        {(control) => (
          <Select {...control} value={mode} onText={chooseMode}>
            {(['system', 'none', 'custom'] as const).map((name) => (
              <option key={name} value={name}>
                {t(name)}
              </option>
            ))}
          </Select>
        )}
      </Field>
      <div>
        {mode === 'custom' && (
          <CommittedField
            label={t('proxyUrl')}
            placeholder="http://127.0.0.1:7890"
            value={proxy.mode === 'custom' ? proxy.url : ''}
            commit={commitProxy}
          />
        )}
      </div>
      {(['npmMirror', 'pypiMirror'] as const).map((name) => (
        <CommittedField
          key={name}
          label={t(name)}
          hint={t(`${name}Hint`)}
          placeholder={t('mirrorUnset')}
          value={settings[name] ?? ''}
          commit={(url) => {
            if (url && !isWebAddress(url)) return t('mirrorFault')
            updateSettings({ [name]: url || undefined })
            return undefined
          }}
        />
      ))}
    </div>
  )
}
