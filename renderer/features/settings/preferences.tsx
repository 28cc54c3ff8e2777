import type { Preferences } from '@shared/settings'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { attempt } from '../../app/toasts'
import { Switch } from '../../ui/field'

export const updateSettings = (patch: Preferences) => attempt(call('settings.update', patch))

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
