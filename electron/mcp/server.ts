import { setTimeout as delay } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { explain, ProblemError, toProblem, type Problem } from '@shared/problem'
import type { Diagnosis, LogLine, Progress, ServerView } from '@shared/server'
import type { ServerEntry } from '@shared/server-entry'
import type { Connection } from './connection'
import { untilAborted } from './deadline'
import { maskDiagnosis, maskProblem } from './doctor/mask'
import { launchSettings } from './launch-settings'
import type { ServerPorts } from './ports'
import { ServerLog } from './server-log'
import type { ToolOutcome } from './tool-result'

const DEFAULT_CALL_SECONDS = 120
/** A network may take a while to come back, after sleep for instance. */
const RESTART_PAUSES = { local: [250, 1000, 4000], remote: [250, 1000, 4000, 10_000, 20_000] }
/** A server that has run this long is forgiven its earlier crashes. */
const STABLE_TIME = 60_000

export interface ToolCallOptions {
  callId: string
  signal: AbortSignal
  onProgress?(progress: Progress): void
}

/** One entry of `mcp.json`. It outlives its connections, and keeps the log across them. */
export class Server {
  readonly name: string
  readonly #ports: ServerPorts
  readonly #log: ServerLog
  #entry: ServerEntry
  #view: ServerView
  #connection: Connection | undefined
  #run = new AbortController()
  /** Resolves when everything started so far has been cleared away. */
  #cleared: Promise<unknown>
  #changed = Promise.withResolvers<void>()

  /** `predecessor` resolves when an earlier server of this name is gone. */
  constructor(name: string, entry: ServerEntry, ports: ServerPorts, predecessor?: Promise<void>) {
    this.name = name
    this.#entry = entry
    this.#ports = ports
    this.#log = new ServerLog((text) => ports.mask(text))
    this.#view = { name, state: { kind: 'off' }, tools: [], malformedTools: [] }
    this.#cleared = Promise.resolve(predecessor)
  }

  get entry(): ServerEntry {
    return this.#entry
  }

  get view(): ServerView {
    return this.#view
  }

  log(afterIndex?: number): LogLine[] {
    return this.#log.after(afterIndex)
  }

  update(entry: ServerEntry): void {
    const previous = this.#entry
    this.#entry = entry
    const relaunch = entry.enabled && !isDeepStrictEqual(launchSettings(entry), launchSettings(previous))
    if (relaunch || entry.enabled !== previous.enabled) this.restart()
  }

  restart(): void {
    this.#halt()
    const { enabled } = this.#entry
    if (enabled) {
      const { signal } = (this.#run = new AbortController())
      this.#cleared = this.#cleared.then(() => this.#supervise(signal))
    }
    this.#show({
      state: enabled ? { kind: 'starting', since: Date.now() } : { kind: 'off' },
      tools: [],
      malformedTools: [],
    })
  }

  cancelStart(): void {
    if (!this.#isStarting) return
    this.#halt()
    this.#fail({ problem: { code: 'server-start-cancelled' } })
  }

  /** For good, and without telling `onChange`. */
  async close(): Promise<void> {
    this.#halt()
    this.#entry = { ...this.#entry, enabled: false }
    this.#view = { ...this.#view, state: { kind: 'off' }, tools: [] }
    this.#changed.resolve()
    await this.#cleared
  }

  async settled(signal = new AbortController().signal): Promise<void> {
    while (this.#isStarting && !signal.aborted)
      await untilAborted(this.#changed.promise, signal).catch(() => {})
  }

  async callTool(
    name: string,
    args: Record<string, unknown>,
    options: ToolCallOptions,
  ): Promise<ToolOutcome> {
    const mask = (problem: Problem) => maskProblem(problem, (text) => this.#ports.mask(text))
    const definition = () => this.#view.tools.find((tool) => tool.name === name)
    const approved = definition()
    const send = async () => {
      if (this.#connection?.hasEnded) await this.#changed.promise
      await this.settled(options.signal)
      options.signal.throwIfAborted()
      if (!this.#connection) throw new ProblemError({ code: 'server-not-running' })
      // Consent was given for the tool as it stood before the wait.
      if (approved && !isDeepStrictEqual(approved, definition()))
        throw new ProblemError({ code: 'call-tool-changed' })
      const seconds = this.#entry.callTimeout ?? DEFAULT_CALL_SECONDS
      return this.#connection.callTool(name, args, { ...options, seconds })
    }
    try {
      const { result, warning } = await send().catch((error: unknown) => {
        // The one failure which proves that the call did not run.
        if (toProblem(error).code === 'server-session-expired') return send()
        throw error
      })
      return { result, ...(warning && { warning: mask(warning) }) }
    } catch (error) {
      options.signal.throwIfAborted()
      throw new ProblemError(mask(toProblem(error)))
    }
  }

  get #isStarting(): boolean {
    return this.#view.state.kind === 'starting' || this.#view.state.kind === 'restarting'
  }

  #halt(): void {
    this.#run.abort()
    this.#connection = undefined
  }

  #show(change: Partial<ServerView>): void {
    this.#view = { ...this.#view, ...change }
    this.#changed.resolve()
    this.#changed = Promise.withResolvers()
    this.#ports.onChange(this.#view)
  }

  #report(raw: Diagnosis): Diagnosis {
    const diagnosis = maskDiagnosis(raw, (text) => this.#ports.mask(text))
    this.#log.write('host', explain(diagnosis.problem, 'en').cause)
    return diagnosis
  }

  #fail(diagnosis: Diagnosis): void {
    this.#show({
      state: { kind: 'failed', diagnosis: this.#report(diagnosis) },
      tools: [],
      malformedTools: [],
    })
  }

  /** Keeps the server connected until `signal` aborts or it fails for good, and then leaves nothing behind. */
  async #supervise(signal: AbortSignal): Promise<void> {
    const leftovers: Promise<void>[] = []
    const connections = new Set<Connection>()
    try {
      for (let attempt = 0; ;) {
        signal.throwIfAborted()
        const { connect } = await import('./connect')
        const context = {
          name: this.name,
          ports: this.#ports,
          log: this.#log,
          onTools: (list: Partial<ServerView>) => this.#connection?.list === list && this.#show(list),
        }
        const opening = await connect(this.#entry, context, signal, (closed) => leftovers.push(closed))
        if ('connection' in opening) connections.add(opening.connection)
        signal.throwIfAborted()

        let diagnosis: Diagnosis
        if ('connection' in opening) {
          const { connection, subject } = opening
          const since = performance.now()
          this.#connection = connection
          this.#show({ state: { kind: 'ready', session: connection.session }, ...connection.list })
          const problem = await untilAborted(connection.ended, signal)
          signal.throwIfAborted()
          this.#connection = undefined
          const { exitCode, stderr } = connection.link.evidence()
          diagnosis = { problem, ...subject, exitCode, stderr }
          const retired = connection.retire().then(() => void connections.delete(connection))
          if (connection.link.kind === 'stdio') leftovers.push(retired)
          // Only a call reveals an expired session, so renewing it cannot turn into a loop.
          if (problem.code === 'server-session-expired' || performance.now() - since > STABLE_TIME)
            attempt = 0
        } else if (attempt === 0) {
          // A server that has never started will not start by being asked again.
          return this.#fail(opening.diagnosis)
        } else {
          diagnosis = opening.diagnosis
        }

        const pause = RESTART_PAUSES[this.#entry.transport === 'stdio' ? 'local' : 'remote'][attempt++]
        if (pause === undefined) return this.#fail(diagnosis)
        this.#show({ state: { kind: 'restarting', attempt, diagnosis: this.#report(diagnosis) } })
        await Promise.all([delay(pause, undefined, { signal }), ...leftovers])
        leftovers.length = 0
      }
    } catch (error) {
      if (!signal.aborted) this.#fail({ problem: toProblem(error) })
    } finally {
      await Promise.allSettled([...leftovers, ...[...connections].map((connection) => connection.close())])
    }
  }
}
