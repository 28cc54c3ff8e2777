import { useEffect, useEffectEvent } from 'react'
import { create } from 'zustand'
import type { Release } from '@shared/ipc/about'
import { toProblem, type Problem } from '@shared/problem'
import { aboutText } from '@shared/text/about'
import { call } from '../../app/bridge'
import { usePlace } from '../../app/navigation'
import { useText } from '../../app/text'
import { attempt, showToast } from '../../app/toasts'

const DAY = 24 * 60 * 60 * 1000

type Check =
  | { kind: 'none' | 'checking' | 'latest' }
  | { kind: 'newer'; release: Release }
  | { kind: 'failed'; problem: Problem }

export const useUpdateCheck = create<Check>(() => ({ kind: 'none' }))

export async function checkForUpdate(): Promise<Check> {
  useUpdateCheck.setState({ kind: 'checking' }, true)
  const check = await call('about.findNewer').then(
    (release): Check => (release ? { kind: 'newer', release } : { kind: 'latest' }),
    (error: unknown): Check => ({ kind: 'failed', problem: toProblem(error) }),
  )
  useUpdateCheck.setState(check, true)
  return check
}

export const openRelease = ({ url }: Release) => attempt(call('app.openLink', url))

/** Checks daily while it is mounted. A failure shows only in Settings, since nobody is waiting for the answer. */
export function UpdateWatcher() {
  const t = useText(aboutText)
  const announce = useEffectEvent((check: Check) => {
    if (check.kind !== 'newer' || usePlace.getState().page === 'settings') return
    const action = { label: t('openRelease'), run: () => openRelease(check.release) }
    showToast({ text: t('newer', { version: check.release.version }), action })
  })
  useEffect(() => {
    const check = () => void checkForUpdate().then((outcome) => announce(outcome))
    check()
    const timer = setInterval(check, DAY)
    return () => clearInterval(timer)
  }, [])
  return null
}
