import { useEffect, useState } from 'react'
import type { Decision } from '@shared/decision'
import { call } from '../../app/bridge'
import { rescueFocus } from '../../ui/focus'
import { useAction } from '../../ui/use-action'

/** Milliseconds. Longer than the gap in a double click. */
const ARMING_TIME = 400

export const decide = (id: string, decision: Decision) => call('requests.decide', { id, decision })

/** False for a moment after `step` changes, so that a click meant for something else approves nothing. */
export function useArmed(step: string): boolean {
  const [armedFor, setArmedFor] = useState<string>()
  useEffect(() => {
    const timer = setTimeout(() => setArmedFor(step), ARMING_TIME)
    return () => clearTimeout(timer)
  }, [step])
  return armedFor === step
}

export function useDecision(id: string) {
  useEffect(() => () => void setTimeout(() => rescueFocus()), [])
  const { run, problem, busy } = useAction()
  const disabled = !useArmed(id) || busy
  return {
    problem,
    disabled,
    send: (decision: Decision, then?: () => unknown) => run(() => decide(id, decision).then(then)),
  }
}
