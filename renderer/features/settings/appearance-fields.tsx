import type { Preferences } from '@shared/settings'
import { languageFor } from '@shared/text/phrase'
import { settingsText } from '@shared/text/settings'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Field, Select, Switch } from '../../ui/field'

export const updateSettings = (patch: Preferences) => attempt(call('settings.update', patch))

export function AppearanceFields() {
  const t = useText(settingsText)
  const { language, theme = 'system' } = useApp((state) => state.settings)
  return (
    <div className="grid grid-cols-2 gap-3">
      <Field label={t('language')}>
        {(control) => (
          <Select
            {...control}
            value={language ? languageFor(language) : ''}
            onText={(tag) => updateSettings({ language: tag || undefined })}
          >
            <option value="">{t('system')}</option>
            <option value="en">English</option>
            <option value="zh-CN">简体中文</option>
          </Select>
        )}
      </Field>
      <Field label={t('theme')}>
        {(control) => (
          <Select
            {...control}
            value={theme}
            onText={(next) => updateSettings({ theme: next as typeof theme })}
          >
            {(['system', 'light', 'dark'] as const).map((name) => (
              <option key={name} value={name}>
                {t(name)}
              </option>
            ))}
          </Select>
        )}
      </Field>
    </div>
  )
}

interface PreferenceSwitchProps {
  name: 'tray' | 'checkUpdates'
  label: string
  hint: string
}

export function PreferenceSwitch({ name, label, hint }: PreferenceSwitchProps) {
  const isOn = useApp(({ settings }) => settings[name] ?? false)
  return (
    <div className="flex items-center gap-2.5">
      <Switch label={label} checked={isOn} onChange={(on) => updateSettings({ [name]: on || undefined })} />
      <span aria-hidden className="font-medium">
        {label}
      </span>
      <span className="text-xs text-muted">{hint}</span>
    </div>
  )
}
