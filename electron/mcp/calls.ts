import { AsyncLocalStorage } from 'node:async_hooks'
import { setTimeout as delay } from 'node:timers/promises'
import {
  isInputRequiredResult,
  RELATED_TASK_META_KEY,
  UrlElicitationRequiredError,
  type InputRequiredResult,
  type RequestOptions,
  type Root,
} from '@modelcontextprotocol/client'
import { ProblemError } from '@shared/problem'
import type { Progress } from '@shared/server'
import { Deadline } from '../plumbing/deadline'
import { isFields, type Fields } from '../plumbing/json'
import { Refusal, type Asker, type Origin } from './asker'
import { ask, type Answer, type Question } from './questions'
import { thinOut } from './thin-out'
import { NEVER } from './until-aborted'

const MAX_ROUNDS = 32
const POLL_PAUSE = 250
/** For this long after a call is given up, a request from the server may still be its doing. */
const AFTERMATH = 30_000

export interface CallOptions {
  callId?: string
  signal: AbortSignal
  /** How long the server may stay silent. */
  seconds: number
  onProgress?(progress: Progress): void
}

/** Sends one round of a request. `input` is to be merged into its params. */
export type Send<T> = (
  input: { inputResponses?: Record<string, Answer>; requestState?: string; _meta: Fields },
  options: RequestOptions,
) => Promise<T>

/** What the follower of a task may do in the name of the call that began it. */
export interface Sequel {
  signal: AbortSignal
  deadline: Deadline
  showStatus(message: string): void
  /** From now on, the server's requests that name this task belong to the call. */
  adopt(taskId: string): void
  ask(question: Question): Promise<Answer>
}

interface Call {
  callId?: string
  taskId?: string
  /** Ours, because the SDK forgets its own at the first response, which a task outlives. */
  progressToken: number
  report(progress: Progress): void
  deadline: Deadline
  /** Aborts when the call ends, however it ends. */
  signal: AbortSignal
  ended: Promise<void>
}

// On HTTP a server's request arrives on the stream of the call that caused it, and so within that call's context.
const currentCall = new AsyncLocalStorage<Call>()

export const currentCallId = () => currentCall.getStore()?.callId

function relatedTask({ params }: Question): unknown {
  const related = isFields(params) && isFields(params._meta) && params._meta[RELATED_TASK_META_KEY]
  return isFields(related) && related.taskId
}

/** The requests in flight on one connection, and the questions that they raise. */
export class Calls {
  readonly #server: string
  readonly #asker: Asker
  readonly #running = new Set<Call>()
  readonly #roots: () => Root[]
  #lastAbandoned = -Infinity
  #count = 0

  constructor(server: string, asker: Asker, roots: () => Root[]) {
    this.#roots = roots
    this.#server = server
    this.#asker = asker
  }

  async idle(): Promise<void> {
    await Promise.all([...this.#running].map((call) => call.ended))
  }

  progress(token: string | number, { progress, total, message }: Progress): void {
    const call = [...this.#running].find(({ progressToken }) => progressToken === Number(token))
    call?.report({ progress, total, message })
  }

  /**
   * Sends a request under our deadline, and again for as long as the server wants input first.
   * `follow` turns its result into the final one, and nothing that it meets causes a resend.
   */
  async run<T>(
    send: Send<T>,
    { callId, signal: stop, seconds, onProgress }: CallOptions,
    follow: (result: T, sequel: Sequel) => T | Promise<T> = (result) => result,
  ): Promise<T> {
    const end = new AbortController()
    const signal = AbortSignal.any([stop, end.signal])
    const deadline = new Deadline(seconds * 1000, () =>
      end.abort(new ProblemError({ code: 'call-timed-out', values: { seconds } })),
    )
    const ended = Promise.withResolvers<void>()
    let measured: Progress | undefined
    let statuses = 0
    const show = thinOut((progress: Progress) => onProgress?.(progress), signal)
    const report = (progress: Progress) => {
      measured = progress
      deadline.extend()
      show(progress)
    }
    const call: Call = {
      callId,
      progressToken: ++this.#count,
      report,
      deadline,
      signal,
      ended: ended.promise,
    }
    this.#running.add(call)
    try {
      const result = await this.#rounds(call, send, { signal, timeout: NEVER, allowInputRequired: true })
      return await currentCall.run(call, follow, result, {
        signal,
        deadline,
        // A status has no measure of its own, so it counts as a step unless the server gives one.
        showStatus: (message) => show({ progress: ++statuses, ...measured, message }),
        adopt: (taskId) => void (call.taskId = taskId),
        ask: (question) => this.#ask(question, [call], { callId }, signal),
      })
    } catch (error) {
      if (signal.aborted) {
        this.#lastAbandoned = performance.now()
        throw signal.reason
      }
      throw error instanceof Refusal
        ? new ProblemError({ code: 'call-input-refused', detail: error.message })
        : error
    } finally {
      this.#running.delete(call)
      deadline.cancel()
      end.abort()
      ended.resolve()
    }
  }

  async #rounds<T>(call: Call, send: Send<T>, options: RequestOptions): Promise<T> {
    const _meta = { progressToken: call.progressToken }
    let input: Omit<Parameters<Send<T>>[0], '_meta'> = {}
    for (let round = 0; round < MAX_ROUNDS; round++) {
      let result: T
      try {
        result = await currentCall.run(call, send, { ...input, _meta }, options)
      } catch (error) {
        if (!(error instanceof UrlElicitationRequiredError) || !error.elicitations.length) throw error
        await this.#visit(call, error.elicitations)
        continue
      }
      if (!isInputRequiredResult(result)) return result
      input = await this.#fulfil(call, result)
    }
    throw new ProblemError({ code: 'call-too-many-rounds', values: { rounds: MAX_ROUNDS } })
  }

  /** The server has declined to run the request until the person has been to these addresses. */
  async #visit(call: Call, elicitations: unknown[]): Promise<void> {
    for (const params of elicitations) {
      const answer = await this.#askBeforeResending({ method: 'elicitation/create', params }, call)
      if (!('action' in answer) || answer.action !== 'accept')
        throw new ProblemError({ code: 'call-url-declined' })
    }
  }

  async #fulfil(call: Call, { inputRequests = {}, requestState }: InputRequiredResult) {
    const answers: [string, Answer][] = []
    // One at a time, so that a refusal spares the person the rest.
    for (const [key, question] of Object.entries(inputRequests)) {
      answers.push([key, await this.#askBeforeResending(question, call)])
    }
    if (answers.length > 0) return { inputResponses: Object.fromEntries(answers), requestState }
    await delay(POLL_PAUSE, undefined, { signal: call.signal })
    return { requestState }
  }

  /** Answers a request from a server of the older era, which does not say what call it belongs to. */
  async answer(question: Question, cancelled: AbortSignal): Promise<Answer> {
    const taskId = relatedTask(question)
    const known =
      [...this.#running].find((call) => call.taskId === taskId && taskId) ?? currentCall.getStore()
    const suspects = known ? [known] : [...this.#running]
    const certain = known ?? (suspects.length === 1 && performance.now() - this.#lastAbandoned > AFTERMATH)
    const orphaned = new AbortController()
    if (suspects.length > 0) void Promise.all(suspects.map((call) => call.ended)).then(() => orphaned.abort())
    const signal = AbortSignal.any([cancelled, orphaned.signal, ...(known ? [known.signal] : [])])
    const answer = await this.#ask(question, suspects, certain ? { callId: suspects[0]?.callId } : {}, signal)
    return typeof taskId === 'string' ? { ...answer, _meta: { [RELATED_TASK_META_KEY]: { taskId } } } : answer
  }

  #askBeforeResending(question: Question, call: Call) {
    return this.#ask(question, [call], { callId: call.callId, resendsCall: true }, call.signal)
  }

  async #ask(
    question: Question,
    waiting: Call[],
    cause: Omit<Origin, 'server'>,
    signal: AbortSignal,
  ): Promise<Answer> {
    const roots = question.method === 'roots/list' ? this.#roots() : []
    if (roots.length > 0) return { roots }
    const releases = waiting.map((call) => call.deadline.hold())
    const origin = { server: this.#server, ...cause }
    try {
      // Whatever the asker starts must not pass for part of this call.
      return await currentCall.exit(() => ask(this.#asker, question, origin, signal))
    } finally {
      for (const release of releases) release()
    }
  }
}
