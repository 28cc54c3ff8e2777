import type { Problem, ProblemCode } from '@shared/problem'
import { Deadline } from '../plumbing/deadline'
import { describeError } from '../plumbing/describe-error'
import { maskKey, type Endpoint } from './endpoint'
import { Failure, networkFailure, refusal } from './failure'

const defaultIdleSeconds = 300
/** How much of a body is kept to explain a failure, and how much of that is shown. */
const headBytes = 16_384
const detailLength = 1000
/** Several times the longest answer that any model gives, with its framing. */
const maxResponseBytes = 256 * 1024 * 1024

/** The SDKs also add facts about this computer, and headers named in the environment. Those stay here. */
const sdkHeaders = ['accept', 'content-type', 'anthropic-version', 'anthropic-beta']

const beforeSending = new Set<ProblemCode>(['provider-not-listening', 'provider-host-unknown'])

/** One HTTP request and its response. An SDK makes it; this owns its key, its idle limit and its end. */
export class Exchange {
  readonly #endpoint: Endpoint
  readonly #key: string | undefined
  readonly #fetch: typeof fetch
  readonly #controller = new AbortController()
  readonly #signal: AbortSignal
  readonly #idleSeconds: number
  readonly #idle: Deadline
  readonly #head: Uint8Array[] = []
  #bytes = 0
  #url: string
  #status = 0
  /** The SDKs wrap or swallow what `fetch` throws, so the first cause is kept here. */
  #failure?: Failure

  constructor(endpoint: Endpoint, key: string | undefined, send: typeof fetch, signal: AbortSignal) {
    this.#endpoint = endpoint
    this.#key = key
    this.#fetch = send
    this.#url = endpoint.baseUrl
    this.#signal = AbortSignal.any([signal, this.#controller.signal])
    this.#idleSeconds = endpoint.provider.idleSeconds ?? defaultIdleSeconds
    this.#idle = new Deadline(this.#idleSeconds * 1000, () => this.#fail(new Failure('provider-silent')))
  }

  /** For either SDK. Naming each option keeps it from reading the environment. */
  get clientOptions() {
    return {
      baseURL: this.#endpoint.baseUrl,
      apiKey: 'replaced-when-sent',
      maxRetries: 0,
      timeout: 2 ** 31 - 1,
      logLevel: 'off' as const,
      fetch: (url: string | URL | Request, init?: RequestInit) => this.#send(url, init),
    }
  }

  /** The provider is known not to have begun on the request. */
  get wasTurnedAway(): boolean {
    if (this.#status === 0) return this.#failure !== undefined && beforeSending.has(this.#failure.code)
    return this.#status >= 400 && this.#status < 500 && this.#status !== 408
  }

  /** The start of the response body. */
  head(): string {
    return Buffer.concat(this.#head).toString('utf8', 0, headBytes)
  }

  close() {
    this.#idle.cancel()
    this.#controller.abort()
  }

  /** What went wrong, given what the adapter threw. */
  explain(error: unknown, values?: Problem['values']): { problem: Problem; retryAfter?: number } {
    const { mask } = this.#endpoint
    const failure =
      this.#failure ??
      (error instanceof Failure
        ? error
        : new Failure(this.#bytes > 0 ? 'stream-malformed' : 'unexpected', describeError(error)))
    const unauthenticated = !this.#key && Object.keys(this.#endpoint.headers).length === 0
    return {
      retryAfter: failure.retryAfter,
      problem: {
        code: failure.code === 'key-rejected' && unauthenticated ? 'key-missing' : failure.code,
        values: {
          ...values,
          url: mask(this.#url),
          key: maskKey(this.#key ?? ''),
          seconds: this.#idleSeconds,
        },
        detail: mask(failure.message).slice(0, detailLength) || undefined,
      },
    }
  }

  #fail(failure: Failure): Failure {
    this.#failure ??= failure
    this.close()
    return this.#failure
  }

  async #send(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
    this.#url = url instanceof Request ? url.url : String(url)
    const headers = new Headers([...new Headers(init.headers)].filter(([name]) => sdkHeaders.includes(name)))
    if (this.#key) headers.set('authorization', `Bearer ${this.#key}`)
    for (const [name, value] of Object.entries(this.#endpoint.headers)) headers.set(name, value)

    const response = await this.#fetch(this.#url, {
      method: init.method,
      body: init.body,
      headers,
      signal: this.#signal,
    }).catch((error: unknown) => {
      throw this.#fail(networkFailure(error))
    })
    this.#idle.extend()
    this.#status = response.status
    const body = this.#watch(response.body ?? new Blob().stream())
    if (response.ok) return new Response(body, { headers: response.headers })

    const reader = body.getReader()
    // The status explains more than a body that breaks off would.
    const readMore = () =>
      reader.read().then(
        ({ done }) => !done,
        () => false,
      )
    while (this.#bytes < headBytes && (await readMore()));
    this.#failure = refusal(this.head(), response)
    throw this.#failure
  }

  /** Counts bytes rather than events, because keep-alive comments show life too. */
  #watch(body: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
    const reader = body.getReader()
    return new ReadableStream(
      {
        pull: async (controller) => {
          try {
            const { done, value } = await reader.read()
            if (done) return controller.close()
            this.#idle.extend()
            if (this.#bytes < headBytes) this.#head.push(value)
            this.#bytes += value.length
            if (this.#bytes > maxResponseBytes)
              throw new Error(`The response passed ${maxResponseBytes} bytes.`)
            controller.enqueue(value)
          } catch (error) {
            throw this.#fail(new Failure('stream-interrupted', describeError(error)))
          }
        },
      },
      { highWaterMark: 0 },
    )
  }
}
