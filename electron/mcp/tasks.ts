import { setTimeout as delay } from 'node:timers/promises'
import { ProtocolError, type Client, type Tool } from '@modelcontextprotocol/client'
import { z } from 'zod'
import { ProblemError, type Problem } from '@shared/problem'
import { isFields, type Fields } from '../plumbing/json'
import type { Sequel } from './calls'
import { sendRaw } from './raw'
import { untilAborted } from './until-aborted'

/** Milliseconds between two looks at a task. The server's own wish is kept within these. */
const POLL = { least: 100, usual: 1000, most: 30_000 }
const CANCEL_TIME_LIMIT = 5000

const taskSchema = z.object({
  taskId: z.string(),
  status: z.enum(['working', 'input_required', 'completed', 'failed', 'cancelled']),
  statusMessage: z.string().nullish(),
  pollInterval: z.number().nullish(),
  pollIntervalMs: z.number().nullish(),
  inputRequests: z
    .record(z.string(), z.object({ method: z.string(), params: z.unknown().optional() }))
    .nullish(),
  result: z.record(z.string(), z.unknown()).nullish(),
  error: z.object({ code: z.number(), message: z.string() }).nullish(),
})

type Task = z.infer<typeof taskSchema>

const isOver = ({ status }: Task) => status !== 'working' && status !== 'input_required'

function failure({ status, statusMessage, error }: Task): ProblemError {
  const code = status === 'cancelled' ? 'task-cancelled' : 'task-failed'
  return new ProblemError({ code, detail: error?.message ?? statusMessage ?? undefined })
}

/** Follows the tool calls that a server runs as tasks: those of 2025-11-25, and those of the later extension. */
export class Tasks {
  readonly #client: Client
  readonly #diagnose: (error: unknown) => Problem
  readonly #listeners = new Map<string, (task: Task) => void>()

  constructor(client: Client, diagnose: (error: unknown) => Problem) {
    this.#client = client
    this.#diagnose = diagnose
    client.fallbackNotificationHandler = async ({ method, params }) => {
      const task = method.startsWith('notifications/tasks') && taskSchema.safeParse(params).data
      if (task) this.#listeners.get(task.taskId)?.(task)
    }
  }

  /** In 2025 the client asks for a task. Since then the server decides. */
  paramsFor(tool?: Tool): { task?: object } {
    const able = !this.#isModern && this.#client.getServerCapabilities()?.tasks?.requests?.tools?.call
    return able && (tool?.execution?.taskSupport ?? 'forbidden') !== 'forbidden' ? { task: {} } : {}
  }

  /** The tool's result, whether `first` is that result or a task that will have one. */
  async follow(first: Fields, sequel: Sequel): Promise<Fields> {
    const handle = this.#isModern ? first.resultType === 'task' && first : first.task
    if (!isFields(handle) || typeof handle.taskId !== 'string') return first
    const { taskId } = handle
    const outcome = Promise.withResolvers<Fields>()
    const seen = { task: taskSchema.parse(handle) }
    sequel.adopt(taskId)
    this.#poll(seen, sequel, outcome).catch(outcome.reject)
    try {
      return await untilAborted(outcome.promise, sequel.signal)
    } catch (error) {
      if (!isOver(seen.task))
        sendRaw(this.#client, 'tasks/cancel', { taskId }, { timeout: CANCEL_TIME_LIMIT }).catch(() => {})
      throw error
    } finally {
      this.#listeners.delete(taskId)
    }
  }

  get #isModern(): boolean {
    return this.#client.getProtocolEra() === 'modern'
  }

  /** Runs until the call ends. Only an answer from the server keeps the deadline away. */
  async #poll(seen: { task: Task }, sequel: Sequel, outcome: PromiseWithResolvers<Fields>): Promise<void> {
    const { signal, deadline } = sequel
    const { taskId } = seen.task
    const send = (method: string, params?: Fields) => this.#send(method, { taskId, ...params }, signal)
    const advance = this.#isModern ? answering(send, sequel, outcome) : collecting(send, outcome)
    let shown: string | null | undefined
    const show = (task: Task) => {
      seen.task = task
      if (task.statusMessage && task.statusMessage !== shown) sequel.showStatus(task.statusMessage)
      shown = task.statusMessage
    }
    let hurry = new AbortController()
    this.#listeners.set(taskId, (task) => {
      show(task)
      if (task.status !== 'working') hurry.abort()
    })

    show(seen.task)
    for (;;) {
      hurry = new AbortController()
      const answer = await send('tasks/get')
      if (answer) {
        show(taskSchema.parse(answer))
        advance(seen.task)
      }
      const wish = seen.task.pollIntervalMs ?? seen.task.pollInterval ?? POLL.usual
      const release = answer && deadline.hold()
      await delay(POLL.least, undefined, { signal })
      const rest = Math.max(Math.min(wish, POLL.most) - POLL.least, 0)
      await delay(rest, undefined, { signal: AbortSignal.any([signal, hurry.signal]) }).catch(() => {})
      release?.()
    }
  }

  /** Nothing, if the server could not be reached just now: a task outlives the requests that ask about it. */
  async #send(method: string, params: Fields, signal: AbortSignal): Promise<Fields | undefined> {
    try {
      return await sendRaw(this.#client, method, params, { signal })
    } catch (error) {
      signal.throwIfAborted()
      const problem = this.#diagnose(error)
      // Under its own name this failure would have the call sent again, and the work done twice.
      if (problem.code === 'server-session-expired') throw new ProblemError({ code: 'task-lost' })
      if (error instanceof ProtocolError || !PASSING.has(problem.code)) throw new ProblemError(problem)
      return undefined
    }
  }
}

const PASSING = new Set<Problem['code']>([
  'server-connection-lost',
  'server-connection-refused',
  'server-unreachable',
])

type Ask = (method: string, params?: Fields) => Promise<Fields | undefined>

/** In 2025 one request waits for the result, and the task's questions arrive while it is open. */
function collecting(send: Ask, outcome: PromiseWithResolvers<Fields>) {
  let waiting = false
  return (task: Task) => {
    if (task.status === 'cancelled') throw failure(task)
    if (waiting) return
    waiting = true
    send('tasks/result').then(
      (result) => (result ? outcome.resolve(result) : (waiting = false)),
      outcome.reject,
    )
  }
}

/** Since 2026 the task itself carries its questions and its result. */
function answering(send: Ask, sequel: Sequel, outcome: PromiseWithResolvers<Fields>) {
  const asked = new Set<string>()
  let turn = Promise.resolve()
  return (task: Task) => {
    if (task.status === 'completed') return outcome.resolve(task.result ?? {})
    if (isOver(task)) throw failure(task)
    for (const [key, question] of Object.entries(task.inputRequests ?? {})) {
      if (asked.has(key)) continue
      asked.add(key)
      // One at a time, so that a refusal spares the person the rest.
      turn = turn.then(async () => {
        const inputResponses = { [key]: await sequel.ask(question) }
        while (!(await send('tasks/update', { inputResponses })))
          await delay(POLL.usual, undefined, { signal: sequel.signal })
      })
      turn.catch(outcome.reject)
    }
  }
}
