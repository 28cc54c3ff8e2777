import { useEffect, useEffectEvent, useRef, useState } from 'react'
import { presetOf } from '@shared/presets'
import { toProblem, type Problem } from '@shared/problem'
import type { ProviderDraft } from '@shared/provider'
import { call } from '../../../app/bridge'
import { hasAddress } from './draft'

const TYPING_PAUSE = 400

export interface Probe<Value> {
  busy?: boolean
  value?: Value
  problem?: Problem
  run(): void
}

/** A question to the provider. Its answer is shown only while `subject` is what was asked about. */
function useProbe<Value>(subject: string, ask: () => Promise<Value>): Probe<Value> {
  const [state, setState] = useState<Omit<Probe<Value>, 'run'> & { subject: string }>()
  const latest = useRef(0)
  function run() {
    const turn = ++latest.current
    const settle = (result: object) => turn === latest.current && setState({ subject, ...result })
    settle({ busy: true })
    ask().then(
      (value) => settle({ value }),
      (error: unknown) => settle({ problem: toProblem(error) }),
    )
  }
  return { ...(state?.subject === subject && state), run }
}

const connectionOf = ({ api, baseUrl, keys, headers }: ProviderDraft) =>
  JSON.stringify([api, baseUrl, keys.filter(Boolean), headers])

export function useTest(draft: ProviderDraft, model = '') {
  return useProbe(connectionOf(draft) + model, async () => {
    const start = performance.now()
    await call('providers.test', { draft, model })
    return { model, duration: performance.now() - start }
  })
}

/**
 * Lists a new provider's models as soon as it can. Never while the address is being typed: half an
 * address is somebody else's, and would be sent the key.
 */
export function useListing(draft: ProviderDraft) {
  const subject = connectionOf(draft)
  const probe = useProbe(subject, () => call('providers.list', draft))
  const [isTypingAddress, setTypingAddress] = useState(false)
  const lacksKey = presetOf(draft)?.needsKey && !draft.keys.some(Boolean)
  const isDue = !draft.savedId && !isTypingAddress && !lacksKey && hasAddress(draft)
  const list = useEffectEvent(() => !probe.busy && !probe.value && !probe.problem && probe.run())

  useEffect(() => {
    const timer = isDue ? setTimeout(list, TYPING_PAUSE) : undefined
    return () => clearTimeout(timer)
  }, [subject, isDue])

  return { ...probe, setTypingAddress }
}
