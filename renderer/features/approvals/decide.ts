import { useEffect, useState } from 'react'
import type { Decision } from '@shared/decision'
import { call } from '../../app/bridge'
import { useAction } from '../../ui/use-action'
import { COMPOSER_ID } from '../chat/chat-actions'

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

/** The button that was pressed is gone, so the focus goes on to the next waiting card or to the composer. */
function rescueFocus() {
  if (document.activeElement !== document.body) return
  const next = document.querySelector<HTMLElement>('[data-waiting]') ?? document.getElementById(COMPOSER_ID)
  next?.focus({ preventScroll: true })
}

export function useDecision(id: string) {
  useEffect(() => () => void setTimeout(rescueFocus), [])
  const { run, problem, busy } = useAction()
  const disabled = !useArmed(id) || busy
  return {
    problem,
    disabled,
    send: (decision: Decision, then?: () => unknown) => run(() => decide(id, decision).then(then)),
  }
}
