import type { Bridge, CallName, Input, Output } from '@shared/ipc/contract'
import { ProblemError } from '@shared/problem'

declare global {
  interface Window {
    parley: Bridge
  }
}

type Arguments<Name extends CallName> =
  undefined extends Input<Name> ? [input?: Input<Name>] : [input: Input<Name>]

/** Asks the main process. Rejects with a `ProblemError`. */
export async function call<Name extends CallName>(
  name: Name,
  ...[input]: Arguments<Name>
): Promise<Output<Name>> {
  const answer = await window.parley.invoke(name, input as Input<Name>)
  if (answer.ok) return answer.value
  throw new ProblemError(answer.problem)
}
