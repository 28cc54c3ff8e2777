import { z } from 'zod'
import type { Call, Handlers } from '@shared/ipc/call'
import type { Answer } from '@shared/ipc/contract'
import { ProblemError, toProblem } from '@shared/problem'

export type Dispatch = (name: unknown, input: unknown) => Promise<Answer<unknown>>

/** The window shows untrusted text, so nothing that it sends is believed until it is parsed. */
export function createDispatch<Calls extends Record<string, Call>>(
  calls: Calls,
  handlers: Handlers<Calls>,
  log: (error: unknown) => void,
): Dispatch {
  return async (name, input) => {
    try {
      const call = typeof name === 'string' && Object.hasOwn(calls, name) && calls[name]
      if (!call) throw new Error('Unknown call')
      const parsed = call.input.safeParse(input)
      if (!parsed.success)
        throw new ProblemError({ code: 'input-invalid', detail: z.prettifyError(parsed.error) })
      const handle = handlers[name] as (input: unknown) => unknown
      return { ok: true, value: await handle(parsed.data) }
    } catch (error) {
      if (!(error instanceof ProblemError)) log(error)
      return { ok: false, problem: toProblem(error) }
    }
  }
}
