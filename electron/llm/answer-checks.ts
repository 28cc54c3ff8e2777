import type { Usage } from '@shared/provider'
import { isFields, isTooDeep, MAX_DEPTH, parseJson } from '../plumbing/json'
import { Failure } from './failure'
import type { ModelCall, RemoteEvent } from './stream'

// Adapters take events on trust, which keeps a token cheap. What they hand on is checked here, once for every API.

const mostParts = 1000

export function checkParts(count: number) {
  if (count > mostParts) throw new Failure('answer-over-limit', `More than ${mostParts} calls or blocks`)
}

/** `value` was parsed from `text`, which is mostly too short to need a look. */
export function checkDepth(text: string, value?: unknown) {
  if (text.length > 2 * MAX_DEPTH && isTooDeep(value ?? parseJson(text)))
    throw new Failure('answer-over-limit', `Nested more than ${MAX_DEPTH} levels deep`)
}

export function asText(value: unknown): string {
  if (typeof value === 'string') return value
  if (value === undefined || value === null) return ''
  throw new Failure('stream-malformed', `Text was expected in place of ${JSON.stringify(value)}`)
}

const checkTexts = (values: unknown[]) => values.forEach(asText)

/** Gateways write an id as a number, and arguments as an object. */
export function asCall(call: ModelCall): ModelCall {
  const { id, name, arguments: given }: Partial<Record<keyof ModelCall, unknown>> = call
  const text = isFields(given) ? JSON.stringify(given) : asText(given)
  return {
    ...call,
    id: typeof id === 'number' ? String(id) : asText(id),
    name: asText(name),
    arguments: text,
  }
}

export function checkRemoteEvent(event: RemoteEvent) {
  if (event.type === 'call') {
    const { wire, target } = event
    checkTexts([wire.id, target.server, target.tool])
    checkDepth(asText(wire.arguments))
  }
  if (event.type === 'result') for (const part of event.result.content) checkTexts(Object.values(part))
}

function asCount(value: unknown): number | undefined {
  const count = typeof value === 'string' ? Number(value) : value
  return typeof count === 'number' && count >= 0 && count <= Number.MAX_SAFE_INTEGER ? count : undefined
}

/** A count that cannot be read is no reason to lose the answer. */
export const asUsage = ({ input, output, cached, cacheWrite }: Usage): Usage => ({
  input: asCount(input) ?? 0,
  output: asCount(output) ?? 0,
  cached: asCount(cached),
  cacheWrite: asCount(cacheWrite),
})
