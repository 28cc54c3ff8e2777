import { setTimeout as delay } from 'node:timers/promises'
import {
  Client,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SseError,
  type ClientOptions,
  type Tool,
} from '@modelcontextprotocol/client'
import { ProblemError, toProblem, type Problem } from '@shared/problem'
import type { Session } from '@shared/server'
import { Calls, currentCallId, type CallOptions, type Send } from './calls'
import { NEVER, untilAborted } from './deadline'
import type { ServerPorts } from './ports'
import { CAPABILITIES } from './questions'
import type { ServerLog } from './server-log'
import { listTools, type ToolList } from './tool-list'
import { readToolResult, type ToolOutcome } from './tool-result'
import type { Link } from './transport/link'
import { rawResult, Wire, type FrameObserver } from './transport/wire'

const RELIST_PAUSE = 100
const RELIST_TIME_LIMIT = 60_000
const FIRST_RELISTEN_PAUSE = 500
const MAX_RELISTEN_PAUSE = 30_000

export interface ConnectionContext {
  name: string
  ports: ServerPorts
  log: ServerLog
  onTools(list: ToolList): void
  onFrame?: FrameObserver
}

/** One session with a server. Once it has ended it is never used again. */
export class Connection {
  readonly link: Link
  /** Resolves with the cause when no further request can be sent. */
  readonly ended: Promise<Problem>
  hasEnded = false
  list: ToolList = { tools: [], malformedTools: [] }
  readonly #context: ConnectionContext
  readonly #client: Client
  readonly #wire: Wire
  readonly #calls: Calls
  readonly #closed = new AbortController()
  readonly #end: (cause: Problem) => void
  #listing: 'busy' | 'stale' | 'idle' = 'busy'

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
    this.#calls = new Calls(name, ports.asker)
    this.#wire = new Wire(link, (direction, frame) => {
      context.onFrame?.(direction, frame)
      ports.onFrame?.(name, direction, frame, currentCallId())
    })
    this.#wire.onclose = () => this.#abandon(link.explain(undefined) ?? { code: 'server-connection-lost' })

    const client = new Client(
      { name: 'parley', title: 'Parley', version: ports.version },
      { capabilities: CAPABILITIES, versionNegotiation: negotiation, logger: {} },
    )
    this.#client = client
    client.onerror = (error) => this.#onError(error)
    client.fallbackRequestHandler = (request, { mcpReq }) => this.#calls.answer(request, mcpReq.signal)
    client.setNotificationHandler('notifications/tools/list_changed', () => this.#relist())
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

  async loadTools(signal: AbortSignal): Promise<void> {
    const announces = this.#client.getServerCapabilities()?.tools?.listChanged
    if (announces && this.session.era === 'modern') this.#listen().catch(() => {})
    this.list = await listTools(this.#client, signal)
    this.#listed()
  }

  get session(): Session {
    const client = this.#client
    const about = client.getServerVersion()
    return {
      transport: this.link.kind,
      era: client.getProtocolEra() ?? 'legacy',
      protocolVersion: client.getNegotiatedProtocolVersion() ?? '',
      implementation: about && { name: about.name, title: about.title, version: about.version },
      instructions: client.getInstructions(),
    }
  }

  /** The way in for any request that may take long or ask for input. Rejects with a problem or the stop reason. */
  async request<T>(
    send: (client: Client, ...round: Parameters<Send<T>>) => Promise<T>,
    options: CallOptions,
  ) {
    const signal = AbortSignal.any([options.signal, this.#closed.signal])
    try {
      return await this.#calls.run((...round) => send(this.#client, ...round), { ...options, signal })
    } catch (error) {
      options.signal.throwIfAborted()
      const problem = this.explain(error)
      if (problem.code === 'server-session-expired') this.#end(problem)
      throw new ProblemError(problem)
    }
  }

  async callTool(name: string, args: Record<string, unknown>, options: CallOptions): Promise<ToolOutcome> {
    const tool = this.list.tools.find((candidate) => candidate.name === name)
    // Without the output schema, or the SDK would throw away a result that breaks it.
    const toolDefinition: Tool = { name, inputSchema: tool?.inputSchema ?? { type: 'object' } }
    const result = await this.request(
      (client, input, round) =>
        client.callTool({ name, arguments: args, ...input }, { ...round, toolDefinition }),
      options,
    )
    return readToolResult(rawResult(result), tool)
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

  /** Changes that come during a listing cause just one more. */
  async #relist(): Promise<void> {
    if (this.#listing !== 'idle') {
      this.#listing = 'stale'
      return
    }
    this.#listing = 'busy'
    try {
      const signal = AbortSignal.any([this.#closed.signal, AbortSignal.timeout(RELIST_TIME_LIMIT)])
      this.list = await listTools(this.#client, signal)
      this.#context.onTools(this.list)
    } catch (error) {
      if (this.#closed.signal.aborted) return
      this.#context.log.write('host', `Could not refresh the tools: ${String(error)}`)
    }
    await delay(RELIST_PAUSE)
    this.#listed()
  }

  #listed(): void {
    const stale = this.#listing === 'stale'
    this.#listing = 'idle'
    if (stale) void this.#relist()
  }

  /** The SDK never reopens a dropped subscription. Ends by rejecting, when the connection closes. */
  async #listen(): Promise<void> {
    const { signal } = this.#closed
    for (let failures = 0, first = true; ; first = false) {
      const subscription = await this.#client.listen({ toolsListChanged: true }).catch(() => undefined)
      if (subscription && !first) void this.#relist()
      const opened = performance.now()
      await subscription?.closed
      failures = performance.now() - opened > MAX_RELISTEN_PAUSE ? 0 : failures
      await delay(Math.min(FIRST_RELISTEN_PAUSE * 2 ** failures++, MAX_RELISTEN_PAUSE), undefined, { signal })
    }
  }
}
