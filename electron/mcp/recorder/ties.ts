import type { Frame } from '@shared/frame'
import type { RunningCalls } from '../../approvals/running-calls'
import { isFields, type Fields } from '../../plumbing/json'

/** Requests, progress tokens and tasks that are remembered for one server. */
const MOST_REMEMBERED = 2000

/** For this long after a call is cancelled, a request from the server may still be its doing. */
const AFTERMATH = 30_000

const HANDSHAKES = new Set(['initialize', 'server/discover'])

/** What a server asks in the course of other work, and the other work that is not a tool call. */
const QUESTIONS = new Set(['sampling/createMessage', 'elicitation/create'])
const OTHER_WORK = new Set(['resources/read', 'prompts/get'])

type Tie = Pick<Frame, 'kind' | 'method' | 'subject' | 'callId' | 'took'>
type Opened = Tie & { at: number }

const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {})
const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined)
const opposite = { sent: 'received', received: 'sent' } as const

/** Ids are compared as text, since some servers answer the number 1 with "1". */
export const idOf = (value: unknown) => (typeof value === 'number' ? String(value) : textOf(value))

/** Follows one server's frames, and says what each answers and which call it belongs to. */
export function createTies(server: string, running: RunningCalls) {
  const known = new Map<string, Opened>()
  let lastCancelled = -Infinity

  const isRunning = (callId?: string) => callId !== undefined && running.get(callId)?.server === server
  const recall = (space: string, id: unknown) => known.get(`${space} ${idOf(id)}`)

  function remember(space: string, id: unknown, opened: Opened) {
    const key = idOf(id)
    if (key === undefined || key.length > 1000) return
    known.set(`${space} ${key}`, opened)
    if (known.size > MOST_REMEMBERED) known.delete(known.keys().next().value ?? '')
  }

  function onlySuspect(at: number): string | undefined {
    const suspects = [...running.keys()].filter(isRunning)
    const isBusy = known
      .entries()
      .some(([key, { method = '' }]) => key.startsWith('sent') && OTHER_WORK.has(method))
    return suspects.length === 1 && !isBusy && at - lastCancelled > AFTERMATH ? suspects[0] : undefined
  }

  function response(direction: Frame['direction'], message: Fields, at: number): Tie {
    const kind = isFields(message.result) || !message.error ? 'result' : 'error'
    const request = recall(opposite[direction], message.id)
    if (!request) return { kind }
    known.delete(`${opposite[direction]} ${idOf(message.id)}`)
    const result = fieldsOf(message.result)
    remember('task', fieldsOf(result.task).taskId ?? result.taskId, request)
    const { method, subject, callId } = request
    return { kind, method, subject, callId, took: at - request.at }
  }

  /** `context` is the call within which the frame was sent or arrived. */
  return function tie(direction: Frame['direction'], message: Fields, at: number, context?: string): Tie {
    const method = textOf(message.method)
    if (method === undefined) return response(direction, message, at)
    const params = fieldsOf(message.params)
    const meta = fieldsOf(params._meta)
    const taskId = params.taskId ?? fieldsOf(meta['io.modelcontextprotocol/related-task']).taskId
    const callId = recall('task', taskId)?.callId ?? (isRunning(context) ? context : undefined)

    const subject = textOf(params.name ?? params.uri ?? params.data ?? params.message)
    if (method === 'notifications/progress') {
      return { kind: 'notification', method, subject, callId: recall('token', params.progressToken)?.callId }
    }
    if (method === 'notifications/cancelled') {
      if (direction === 'sent') lastCancelled = at
      return { kind: 'notification', method, callId: recall(direction, params.requestId)?.callId }
    }
    if (!('id' in message)) return { kind: 'notification', method, subject, callId }

    if (direction === 'sent' && HANDSHAKES.has(method)) {
      // A new connection counts its ids from the start again.
      for (const [key, opened] of known) {
        if (!isRunning(opened.callId) && !HANDSHAKES.has(opened.method ?? '')) known.delete(key)
      }
    }
    const isQuestion = direction === 'received' && QUESTIONS.has(method)
    const request: Tie = {
      kind: 'request',
      method,
      subject,
      callId: callId ?? (isQuestion ? onlySuspect(at) : undefined),
    }
    // A server's labels can be of any length, and are not worth keeping alive.
    const opened = direction === 'sent' ? { ...request, at } : { ...request, at, subject: undefined }
    remember(direction, message.id, opened)
    if (direction === 'sent') remember('token', meta.progressToken, opened)
    return request
  }
}
