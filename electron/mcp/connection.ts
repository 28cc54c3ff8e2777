import {
  Client,
  LOG_LEVEL_META_KEY,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SseError,
  type ClientOptions,
  type Tool,
} from '@modelcontextprotocol/client'
import { ProblemError, toProblem, type Problem } from '@shared/problem'
import type { Session } from '@shared/server'
import type { ServerOptions } from '@shared/settings'
import type { Fields } from '../plumbing/json'
import { Calls, currentCallId, type CallOptions, type Send, type Sequel } from './calls'
import { Catalog } from './catalog'
import { keepWaiting } from './keep-waiting'
import { LiveTools } from './live-tools'
import type { ServerPorts } from './ports'
import { sendRaw } from './raw'
import type { ServerLog } from './server-log'
import { clientCapabilities, describeSession, rootsOf } from './session'
import { Subscriptions } from './subscriptions'
import { Tasks } from './tasks'
import type { ToolList } from './tool-list'
import { readToolResult, type ToolOutcome } from './tool-result'
import type { Link } from './transport/link'
import { rawResult, Wire, type FrameObserver } from './transport/wire'
import { NEVER, untilAborted } from './until-aborted'

export interface ConnectionContext {
  name: string
  ports: ServerPorts
  log: ServerLog
  options(): ServerOptions
  onTools(list: ToolList): void
  /** A resource has changed or, without `uri`, the list of resources or prompts. */
  onCatalog(uri?: string): void
  onFrame?: FrameObserver
}

/** One session with a server. Once it has ended it is never used again. */
export class Connection {
  readonly link: Link
  /** Resolves with the cause when no further request can be sent. */
  readonly ended: Promise<Problem>
  hasEnded = false
  readonly tools: LiveTools
  readonly catalog: Catalog
  readonly subscriptions: Subscriptions
  readonly #tasks: Tasks
  readonly #context: ConnectionContext
  readonly #client: Client
  readonly #wire: Wire
  readonly #calls: Calls
  readonly #closed = new AbortController()
  readonly #end: (cause: Problem) => void

  constructor(link: Link, negotiation: ClientOptions['versionNegotiation'], context: ConnectionContext) {
    const { name, ports, log } = context
    const ended = Promise.withResolvers<Problem>()
    this.link = link
    this.ended = ended.promise
    this.#end = (cause) => {
      this.hasEnded = true
      ended.resolve(cause)
    }
    this.#context = context
    this.#calls = new Calls(name, ports.asker, () => rootsOf(context.options()))
    this.#wire = new Wire(link, (direction, frame) => {
      context.onFrame?.(direction, frame)
      ports.onFrame?.(name, direction, frame, currentCallId())
    })
    this.#wire.onclose = () => this.#abandon(link.explain(undefined) ?? { code: 'server-connection-lost' })

    const client = new Client(
      { name: 'parley', title: 'Parley', version: ports.version },
      { capabilities: clientCapabilities(context.options()), versionNegotiation: negotiation, logger: {} },
    )
    const closed = this.#closed.signal
    this.#client = client
    this.#tasks = new Tasks(client, (error) => this.#diagnose(error))
    this.tools = new LiveTools(client, closed, context)
    this.catalog = new Catalog({
      features: () => this.session.features ?? [],
      query: (method, params, stop) =>
        this.#guard(stop, (signal) => sendRaw(client, method, params, { signal })),
      request: (method, params, options) =>
        this.#request((input, round) => {
          if ('requestState' in input) options.onInput?.()
          return sendRaw(client, method, { ...params, ...input }, round)
        }, options),
    })
    this.subscriptions = new Subscriptions(client, closed, {
      guard: (work) => this.#guard(closed, work),
      onTools: () => void this.tools.refresh(),
      onCatalog: (uri) => {
        this.catalog.forget()
        context.onCatalog(uri)
      },
    })
    client.onerror = (error) => this.#onError(error)
    client.fallbackRequestHandler = (request, { mcpReq }) =>
      keepWaiting(
        this.#calls.answer(request, mcpReq.signal),
        request.params?._meta?.progressToken,
        mcpReq.notify,
      )
    client.setNotificationHandler('notifications/progress', ({ params }) =>
      this.#calls.progress(params.progressToken, params),
    )
    client.setNotificationHandler('notifications/elicitation/complete', ({ params }) =>
      ports.asker.completeElicitation(name, params.elicitationId),
    )
    client.setNotificationHandler('notifications/message', ({ params: { level, data } }) =>
      log.write('server', `${level}: ${typeof data === 'string' ? data : JSON.stringify(data)}`),
    )
  }

  /** Rejects with the SDK's own error, from which negotiation decides what to try next. */
  async handshake(signal: AbortSignal): Promise<void> {
    await untilAborted(this.#client.connect(this.#wire, { timeout: NEVER }), signal)
  }

  /** Makes a connection that has shaken hands fit for use. */
  async loadTools(signal: AbortSignal): Promise<void> {
    this.subscriptions.start()
    if (this.#context.options().logLevel) this.sendLogLevel()
    await this.tools.load(signal)
  }

  get session(): Session {
    return describeSession(this.#client, this.link.kind)
  }

  /** Since 2026 the level travels with each request instead. */
  sendLogLevel(): void {
    const { era, features } = this.session
    if (era === 'modern' || !features?.includes('logging')) return
    this.#client.setLoggingLevel(this.#logLevel).catch((error: Error) => this.#onError(error))
  }

  /** Since 2026 a server asks for the roots whenever it needs them. */
  announceRoots(): void {
    if (this.session.era === 'modern') return
    this.#client.sendRootsListChanged().catch((error: Error) => this.#onError(error))
  }

  async callTool(name: string, args: Record<string, unknown>, options: CallOptions): Promise<ToolOutcome> {
    const tool = this.tools.list.tools.find((candidate) => candidate.name === name)
    // Without the output schema, or the SDK would throw away a result that breaks it.
    const toolDefinition: Tool = { name, inputSchema: tool?.inputSchema ?? { type: 'object' } }
    const params = { name, arguments: args, ...this.#tasks.paramsFor(tool) }
    const result = await this.#request(
      async (input, round) =>
        rawResult(await this.#client.callTool({ ...params, ...input }, { ...round, toolDefinition })),
      options,
      (first, sequel) => this.#tasks.follow(first, sequel),
    )
    return readToolResult(result, tool)
  }

  get #logLevel() {
    return this.#context.options().logLevel ?? 'info'
  }

  /** The way in for any request that may take long or ask for input. */
  #request(
    send: Send<Fields>,
    options: CallOptions,
    follow?: (result: Fields, sequel: Sequel) => Promise<Fields>,
  ): Promise<Fields> {
    const { era, features } = this.session
    const logging = era === 'modern' &&
      features?.includes('logging') && { [LOG_LEVEL_META_KEY]: this.#logLevel }
    const sendRound: Send<Fields> = (input, round) =>
      send({ ...input, _meta: { ...input._meta, ...logging } }, round)
    return this.#guard(options.signal, (signal) => this.#calls.run(sendRound, { ...options, signal }, follow))
  }

  /** Rejects with a problem or the stop reason. */
  async #guard<T>(stop: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    try {
      return await work(AbortSignal.any([stop, this.#closed.signal]))
    } catch (error) {
      stop.throwIfAborted()
      throw new ProblemError(this.#diagnose(error))
    }
  }

  #diagnose(error: unknown): Problem {
    const problem = this.explain(error)
    if (problem.code === 'server-session-expired') this.#end(problem)
    return problem
  }

  explain(error: unknown): Problem {
    if (error instanceof ProblemError) return error.problem
    const known = this.link.explain(error)
    if (known) return known
    if (error instanceof ProtocolError) {
      return { code: 'server-error-reply', values: { code: error.code }, detail: error.message }
    }
    if (!(error instanceof Error)) return toProblem(error)
    if (error instanceof SdkError && error.code === SdkErrorCode.EraNegotiationFailed && error.cause) {
      return this.explain(error.cause)
    }
    const garbled = error instanceof SdkError || /^(Syntax|Zod)Error$/.test(error.name)
    return { code: garbled ? 'server-bad-reply' : 'server-connection-lost', detail: error.message }
  }

  /** Lets the calls in flight finish first. */
  async retire(): Promise<void> {
    await this.#calls.idle()
    await this.close()
  }

  async close(cause: Problem = { code: 'server-stopped' }): Promise<void> {
    this.#abandon(cause)
    await Promise.all([this.#wire.close(), this.link.close(), this.#client.close()])
  }

  #abandon(cause: Problem): void {
    const detail = cause.code === 'server-exited' ? this.link.evidence().stderr : cause.detail
    this.#closed.abort(new ProblemError({ ...cause, detail }))
    this.#end(cause)
  }

  #onError(error: Error): void {
    if (this.#closed.signal.aborted) return
    // A late answer to the version probe is expected of a slow starter.
    if (!error.message.includes('server-discover-probe')) this.#context.log.write('host', error.message)
    // Left alone, an SSE stream would reconnect by itself into a session that nobody has initialised.
    if (error instanceof SseError) void this.close(this.explain(error))
    // The SDK has no other way to say that it gave up on the stream that carries notifications.
    else if (error.message.startsWith('Maximum reconnection attempts'))
      this.#end({ code: 'server-connection-lost' })
  }
}
