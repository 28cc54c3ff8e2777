import { useState } from 'react'
import type { Installed } from '@shared/install'
import { installText } from '@shared/text/install'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useText } from '../../app/text'
import { Button } from '../../ui/button'
import { ConfirmDialog } from '../../ui/confirm-dialog'
import { Section } from '../../ui/page'
import { useInstalled } from './installing'

export function InstalledList({ only }: { only(installed: Installed): boolean }) {
  const t = useText(installText)
  const shown = useInstalled().filter(only)
  const [leaving, setLeaving] = useState<string>()
  return (
    <>
      {shown.length > 0 && (
        <Section title={t('installed')}>
          <ul className="divide-y rounded-lg border">
            {shown.map(({ name, title, version, description }) => (
              <li key={name} aria-label={name} className="flex items-center gap-1 pr-2">
                <button
                  type="button"
                  className="min-w-0 flex-1 px-3 py-2 text-left"
                  onClick={() => goTo('servers', name)}
                >
                  <span className="block truncate">
                    <span className="font-medium">{title}</span>{' '}
                    <span className="text-xs text-muted">
                      {name} · {version}
                    </span>
                  </span>
                  <span className="block truncate text-xs text-muted">{description}</span>
                </button>
                <Button look="quiet" onClick={() => setLeaving(name)}>
                  {t('uninstall')}
                </Button>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {leaving !== undefined && (
        <ConfirmDialog
          title={t('uninstallTitle', { name: leaving })}
          action={t('uninstall')}
          onConfirm={() => call('install.uninstall', leaving)}
          onClose={() => setLeaving(undefined)}
        >
          {t('uninstallHint')}
        </ConfirmDialog>
      )}
    </>
  )
}
