import { isFields, parseJson } from '../plumbing/json'
import { checkDepth } from './answer-checks'
import type { Exchange } from './exchange'
import { Failure, refusal, unexpectedBody } from './failure'

/** Takes one event, and answers `'last'` if the stream need not be read further. */
export type EventReader<Event> = (event: Event) => 'last' | void

/** Hands on each JSON event of a stream, throws on an error inside it, and says whether its end was marked. */
export async function readEvents<Event>(
  messages: AsyncIterable<{ event: string | null; data: string }>,
  exchange: Exchange,
  onEvent: EventReader<Event>,
): Promise<boolean> {
  let any = false
  let unreadable: string | undefined
  for await (const { event, data } of messages) {
    // One last event that cannot be read was cut off; one with more behind it is malformed.
    if (unreadable) throw new Failure('stream-malformed', unreadable)
    if (event === 'ping' || !data.trim()) continue
    if (data.startsWith('[DONE]')) return true
    any = true
    const value = parseJson(data)
    checkDepth(data, value)
    if (
      event === 'error' ||
      (isFields(value) && (value.error || value.object === 'error' || value.type === 'error'))
    )
      throw refusal(data)
    // Checking every event against a schema would cost more than all the rest; adapters read defensively.
    if (!isFields(value)) unreadable = data
    else if (onEvent(value as Event) === 'last') return true
  }
  const failure = any ? undefined : unexpectedBody(exchange.head())
  if (failure) throw failure
  return false
}
