import { randomUUID } from 'node:crypto'
import {
  INTERNAL_ERROR,
  INVALID_PARAMS,
  isSpecType,
  METHOD_NOT_FOUND,
  type CreateMessageResultWithTools,
  type ElicitResult,
  type ListRootsResult,
} from '@modelcontextprotocol/client'
import { Refusal, type Asker, type Origin } from './asker'
import { untilAborted } from './deadline'
import { isFields, isTooDeep } from './json'

/** A server's request of the client: sent as such before 2026, and embedded in a result since. */
export interface Question {
  method: string
  params?: unknown
}

export type Answer = CreateMessageResultWithTools | ElicitResult | ListRootsResult

// The params are checked but passed on as they came, because parsing drops keywords such as `pattern`.
function route(
  asker: Asker,
  { method, params }: Question,
  origin: Origin,
  signal: AbortSignal,
): Promise<Answer> {
  if (isTooDeep(params)) throw new Refusal(INVALID_PARAMS, 'The params are nested too deeply')
  if (method === 'sampling/createMessage') {
    if (isSpecType.CreateMessageRequestParams(params)) return asker.sample(params, origin, signal)
  } else if (method === 'elicitation/create') {
    // Since 2026 a URL elicitation has no id.
    const request =
      isFields(params) && params.mode === 'url' ? { elicitationId: randomUUID(), ...params } : params
    if (isSpecType.ElicitRequestParams(request)) return asker.elicit(request, origin, signal)
  } else {
    throw new Refusal(METHOD_NOT_FOUND, `Method not found: ${method}`)
  }
  throw new Refusal(INVALID_PARAMS, `Invalid params for ${method}`)
}

/** Rejects only with a `Refusal`, whose words are fit to send to the server. */
export async function ask(
  asker: Asker,
  question: Question,
  origin: Origin,
  signal: AbortSignal,
): Promise<Answer> {
  try {
    signal.throwIfAborted()
    return await untilAborted(route(asker, question, origin, signal), signal)
  } catch (error) {
    if (error instanceof Refusal) throw error
    throw new Refusal(
      INTERNAL_ERROR,
      signal.aborted ? 'The request was withdrawn' : 'The client could not answer',
    )
  }
}
