import { useEffect, useState } from 'react'
import { create } from 'zustand'
import { BUNDLE_LIMITS, type Installed, type Offer } from '@shared/install'
import type { OfferSource } from '@shared/ipc/install'
import { ProblemError, toProblem, type Problem } from '@shared/problem'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { attempt } from '../../app/toasts'

/** With neither member, the offer is still being fetched or read. */
interface Attempt {
  offer?: Offer
  problem?: Problem
}

export const useInstalling = create<{ attempt?: Attempt }>(() => ({}))

async function fromFile(file: File): Promise<OfferSource> {
  if (file.size > BUNDLE_LIMITS.megabytes * 2 ** 20)
    throw new ProblemError({ code: 'bundle-too-large', values: BUNDLE_LIMITS })
  return { from: 'file', bytes: new Uint8Array(await file.arrayBuffer()) }
}

export async function beginInstall(source: OfferSource | File) {
  const waiting: Attempt = {}
  useInstalling.setState({ attempt: waiting })
  const isWanted = () => useInstalling.getState().attempt === waiting
  try {
    const input = source instanceof File ? await fromFile(source) : source
    const offer = isWanted() ? await call('install.open', input) : undefined
    if (isWanted()) useInstalling.setState({ attempt: { offer } })
  } catch (error) {
    if (isWanted()) useInstalling.setState({ attempt: { problem: toProblem(error) } })
  }
}

export function endInstall() {
  useInstalling.setState({ attempt: undefined })
  attempt(call('install.close'))
}

/** Read again after each change to the entries, and once the install dialog has closed. */
export function useInstalled(): Installed[] {
  const [installed, setInstalled] = useState<Installed[]>([])
  useEffect(() => {
    const refresh = () => attempt(call('install.list').then(setInstalled))
    refresh()
    const stops = [
      useApp.subscribe((now, before) => now.config !== before.config && refresh()),
      useInstalling.subscribe((now) => !now.attempt && refresh()),
    ]
    return () => stops.forEach((stop) => stop())
  }, [])
  return installed
}
