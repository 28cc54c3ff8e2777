import { Refusal } from '../mcp/asker'
import type { Amend } from '../store/audit'
import type { Attribution } from './running-calls'

const INVALID_PARAMS = -32602

/** One request of a server, on its way to an answer. */
export interface Asking {
  from: Attribution
  signal: AbortSignal
  amend: Amend
}

/** Turns down a request that is not fit to put to the person. */
export function refuseInvalid({ amend }: Pick<Asking, 'amend'>, reason: string): never {
  amend({ outcome: 'refused', decidedBy: 'host', result: reason })
  throw new Refusal(INVALID_PARAMS, reason)
}
