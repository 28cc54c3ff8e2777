import { randomUUID } from 'node:crypto'
import {
  INTERNAL_ERROR,
  isSpecType,
  METHOD_NOT_FOUND,
  type CreateMessageResultWithTools,
  type ElicitResult,
  type ListRootsResult,
} from '@modelcontextprotocol/client'
import { isFields, isTooDeep, MAX_DEPTH } from '../plumbing/json'
import { Refusal, type Asker, type InvalidRequest, type Origin } from './asker'
import { flawOf } from './flaw'
import { untilAborted } from './until-aborted'

/** A server's request of the client: sent as such before 2026, and embedded in a result since. */
export interface Question {
  method: string
  params?: unknown
}

export type Answer = CreateMessageResultWithTools | ElicitResult | ListRootsResult

const KINDS = new Map<string, InvalidRequest['kind']>([
  ['sampling/createMessage', 'sampling'],
  ['elicitation/create', 'elicitation'],
])

const FORMATS: unknown[] = ['email', 'uri', 'date', 'date-time']

/** Pydantic writes an optional field as an `anyOf` with null, and formats such as `uuid`. The protocol's forms lack both. */
function plainField(field: unknown): unknown {
  if (!isFields(field)) return field
  const { anyOf, ...rest } = field
  const [kind, ...others] = Array.isArray(anyOf)
    ? anyOf.filter(isFields).filter(({ type }) => type !== 'null')
    : []
  const plain = kind && !others.length ? { ...kind, ...rest } : field
  return Object.fromEntries(
    Object.entries(plain).filter(([name, value]) =>
      name === 'format' ? FORMATS.includes(value) : value !== null,
    ),
  )
}

function mendElicitation(params: unknown): unknown {
  if (!isFields(params)) return params
  // Since 2026 a URL elicitation has no id.
  if (params.mode === 'url') return { elicitationId: randomUUID(), ...params }
  const { requestedSchema: schema } = params
  if (!isFields(schema) || !isFields(schema.properties)) return params
  const fields = Object.entries(schema.properties).map(([name, field]) => [name, plainField(field)])
  return { ...params, requestedSchema: { ...schema, properties: Object.fromEntries(fields) } }
}

// The params are checked but passed on as they came, because parsing drops keywords such as `pattern`.
function route(
  asker: Asker,
  { method, params }: Question,
  origin: Origin,
  signal: AbortSignal,
): Promise<Answer> {
  const kind = KINDS.get(method)
  if (!kind) throw new Refusal(METHOD_NOT_FOUND, `Method not found: ${method}`)
  const refuse = (flaw: string, kept = params ?? null) =>
    asker.refuse({ kind, params: kept, reason: `Invalid params for ${method}: ${flaw}` }, origin, signal)
  if (isTooDeep(params)) return refuse(`nested more than ${MAX_DEPTH} levels deep`, null)
  if (kind === 'sampling') {
    if (isSpecType.CreateMessageRequestParams(params)) return asker.sample(params, origin, signal)
    return refuse(flawOf('CreateMessageRequestParams', params))
  }
  const request = mendElicitation(params)
  if (isSpecType.ElicitRequestParams(request)) return asker.elicit(request, origin, signal)
  const isUrl = isFields(request) && request.mode === 'url'
  return refuse(flawOf(isUrl ? 'ElicitRequestURLParams' : 'ElicitRequestFormParams', request))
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
