import { z } from 'zod'
import type { Handlers } from '@shared/ipc/call'
import { contract, type Answer, type CallName } from '@shared/ipc/contract'
import { ProblemError, toProblem } from '@shared/problem'

export type Dispatch = (name: unknown, input: unknown) => Promise<Answer<unknown>>

/** The window shows untrusted text, so nothing that it sends is believed until it is parsed. */
export function createDispatch(handlers: Handlers<typeof contract>, log: (error: unknown) => void): Dispatch {
  return async (name, input) => {
    try {
      if (typeof name !== 'string' || !Object.hasOwn(contract, name)) throw new Error('Unknown call')
      const parsed = contract[name as CallName].input.safeParse(input)
      if (!parsed.success)
        throw new ProblemError({ code: 'input-invalid', detail: z.prettifyError(parsed.error) })
      const handle = handlers[name as CallName] as (input: unknown) => unknown
      return { ok: true, value: await handle(parsed.data) }
    } catch (error) {
      if (!(error instanceof ProblemError)) log(error)
      return { ok: false, problem: toProblem(error) }
    }
  }
}
