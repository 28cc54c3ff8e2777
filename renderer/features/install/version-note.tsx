import { Package } from 'lucide-react'
import { useCallback, useEffect, useState } from 'react'
import type { Installed } from '@shared/install'
import { explain, toProblem, type Problem } from '@shared/problem'
import { installText } from '@shared/text/install'
import { call } from '../../app/bridge'
import { useLanguage, useText } from '../../app/text'
import { Badge } from '../../ui/badge'
import { Button } from '../../ui/button'
import { beginInstall, useInstalled } from './installing'

function Note({ installed }: { installed: Installed }) {
  const { name, version, registry, previousVersion, hasFields } = installed
  const t = useText(installText)
  const language = useLanguage()
  const [check, setCheck] = useState<{ newer?: string; problem?: Problem }>()
  const look = useCallback(() => {
    if (!registry) return
    call('registry.findNewer', name).then(
      (newer) => setCheck({ newer }),
      (error: unknown) => setCheck({ problem: toProblem(error) }),
    )
  }, [name, registry])
  useEffect(look, [look])
  const offer = (from: 'current' | 'previous' | 'latest') => () => void beginInstall({ from, name })
  const isPreviousOlder = (previousVersion ?? '').localeCompare(version, 'en', { numeric: true }) < 0

  return (
    <div className="flex flex-wrap items-center gap-x-1 rounded-lg bg-hover py-1.5 pr-1.5 pl-3">
      <p role="status" className="flex min-h-7.5 min-w-48 flex-1 items-center gap-2">
        <Package aria-hidden className="text-muted" />
        <span className="truncate">
          {registry
            ? t('fromRegistry', { version, host: URL.parse(registry)?.host ?? '' })
            : t('fromBundle', { version })}
        </span>
        {check && !check.problem && (
          <Badge tone={check.newer ? 'accent' : 'good'}>{t(check.newer ? 'hasNewer' : 'isNewest')}</Badge>
        )}
      </p>
      {previousVersion && previousVersion !== check?.newer && (
        <Button look="quiet" onClick={offer('previous')}>
          {t(isPreviousOlder ? 'goBack' : 'returnTo', { version: previousVersion })}
        </Button>
      )}
      {hasFields && (
        <Button look="quiet" onClick={offer('current')}>
          {t('reconfigure')}
        </Button>
      )}
      {check?.newer && <Button onClick={offer('latest')}>{t('updateTo', { version: check.newer })}</Button>}
      {check?.problem && (
        <div className="flex w-full items-center gap-1">
          <p role="status" className="flex-1 text-xs text-muted">
            {explain(check.problem, language).cause}
          </p>
          <Button look="quiet" onClick={look}>
            {t('checkAgain')}
          </Button>
        </div>
      )}
    </div>
  )
}

/** For a server from a bundle or a registry. Opening its view is what asks the registry for a newer version. */
export function VersionNote({ name }: { name: string }) {
  const installed = useInstalled().find((other) => other.name === name)
  return installed && <Note key={installed.version} installed={installed} />
}
