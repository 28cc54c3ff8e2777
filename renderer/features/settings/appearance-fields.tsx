import { languageFor } from '@shared/text/phrase'
import { settingsText } from '@shared/text/settings'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { Field, Select } from '../../ui/field'
import { updateSettings } from './preferences'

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
