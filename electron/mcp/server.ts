import { isDeepStrictEqual } from 'node:util'
import { mapStrings } from '@shared/json-text'
import { ProblemError, toProblem, type Problem } from '@shared/problem'
import type { Diagnosis, LogLine, Progress, ServerView } from '@shared/server'
import type { ServerEntry } from '@shared/server-entry'
import type { CallOptions } from './calls'
import { CatalogNews } from './catalog-news'
import type { Connection } from './connection'
import { maskDiagnosis, maskProblem } from './doctor/mask'
import { isWorthRetrying, type Occasion } from './doctor/network'
import { Idleness } from './idleness'
import { launchFingerprint } from './launch-settings'
import { optionsFor } from './options'
import type { ServerPorts } from './ports'
import { ServerLog } from './server-log'
import { supervise } from './supervise'
import { openToolCache, type ToolCache } from './tool-cache'
import type { ToolOutcome } from './tool-result'
import { untilAborted } from './until-aborted'

const DEFAULT_CALL_SECONDS = 120
const NO_TOOLS = { tools: [], malformedTools: [] }

type Start = 'now' | 'lazily'

/** One entry of `mcp.json`. It outlives its connections, and keeps the log across them. */
export class Server {
  readonly name: string
  readonly #ports: ServerPorts
  readonly #log: ServerLog
  readonly #cache: ToolCache
  readonly #news = new CatalogNews((news) => this.#show(news))
  readonly #idleness = new Idleness(
    () => this.#view,
    () => this.#sleep(),
  )
  #entry: ServerEntry
  #view: ServerView
  #connection: Connection | undefined
  #endPause: (() => void) | undefined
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
    this.#cache = openToolCache(ports.home, name)
    this.#view = { name, state: { kind: 'off' }, ...NO_TOOLS }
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

  update(entry: ServerEntry, start: Start = 'now'): void {
    const previous = this.#entry
    this.#entry = entry
    const relaunch = entry.enabled && launchFingerprint(entry) !== launchFingerprint(previous)
    if (relaunch || entry.enabled !== previous.enabled) this.restart(start)
    else this.applyOptions()
  }

  restart(start: Start = 'now'): void {
    this.#halt()
    this.#news.clear()
    const { enabled } = this.#entry
    const options = this.#chosenOptions()
    if (enabled) this.#launch(start === 'lazily' && options?.startOnUse === true)
    const state = enabled ? ({ kind: 'starting', since: Date.now() } as const) : ({ kind: 'off' } as const)
    this.#show({ state, ...NO_TOOLS, options, subscriptions: undefined })
  }

  /** Tries again at once if it was the network that failed. */
  reconnect(occasion: Occasion): void {
    const { state } = this.#view
    if (this.#entry.transport === 'stdio') return
    if (state.kind === 'restarting') this.#endPause?.()
    else if (state.kind === 'failed' && isWorthRetrying(state.diagnosis.problem, occasion)) this.restart()
  }

  /** Takes up the person's choices, after the settings have changed. */
  applyOptions(): void {
    const [before, options] = [this.#view.options, this.#chosenOptions()]
    if (isDeepStrictEqual(before, options)) return
    // A server hears only at the handshake whether there are roots at all.
    if (!before?.roots?.length !== !options?.roots?.length) return this.restart()
    this.#show({ options })
    this.#remember()
    if (!isDeepStrictEqual(before?.roots, options?.roots) && options?.roots?.length)
      this.#connection?.announceRoots()
    if (before?.logLevel !== options?.logLevel) this.#connection?.sendLogLevel()
    if (!options?.startOnUse && !options?.idleMinutes) void this.wake()
  }

  cancelStart(): void {
    if (!this.#isStarting) return
    this.#halt()
    this.#fail({ problem: { code: 'server-start-cancelled' } })
  }

  /** Removes what is kept of the server between runs. */
  forget(): void {
    this.#cache.remove()
  }

  /** For good, and without telling `onChange`. */
  async close(): Promise<void> {
    this.#halt()
    this.#news.clear()
    this.#entry = { ...this.#entry, enabled: false }
    this.#view = { ...this.#view, state: { kind: 'off' }, tools: [] }
    this.#idleness.restart()
    this.#changed.resolve()
    await Promise.all([this.#cleared, this.#cache.flushed()])
  }

  async settled(signal = new AbortController().signal): Promise<void> {
    while (this.#isStarting && !signal.aborted)
      await untilAborted(this.#changed.promise, signal).catch(() => {})
  }

  /** Like `settled`, but starts a server that is asleep, so that the view then holds the tools that it really has. */
  async wake(signal = new AbortController().signal): Promise<void> {
    await this.settled(signal)
    const { state } = this.#view
    if (state.kind === 'ready' && state.asleep && !signal.aborted) {
      this.#launch(false)
      this.#show({ state: { kind: 'starting', since: Date.now(), session: state.session } })
    }
    await this.settled(signal)
    if (this.#connection)
      await untilAborted(this.#connection.tools.refreshIfExpired(), signal).catch(() => {})
  }

  /** The way to the running server. `seconds` is how long it may stay silent. Rejects with a masked problem. */
  async use<T>(
    signal: AbortSignal,
    work: (connection: Connection, seconds: number) => Promise<T>,
  ): Promise<T> {
    const send = async () => {
      if (this.#connection?.hasEnded) await this.#changed.promise
      await this.wake(signal)
      signal.throwIfAborted()
      if (!this.#connection) throw new ProblemError({ code: 'server-not-running' })
      return work(this.#connection, this.#entry.callTimeout ?? DEFAULT_CALL_SECONDS)
    }
    try {
      return await this.#idleness.during(() =>
        send().catch((error: unknown) => {
          // The one failure which proves that the request did not run.
          if (toProblem(error).code === 'server-session-expired') return send()
          throw error
        }),
      )
    } catch (error) {
      signal.throwIfAborted()
      throw new ProblemError(this.#mask(toProblem(error)))
    }
  }

  async callTool(
    name: string,
    args: Record<string, unknown>,
    options: Omit<CallOptions, 'seconds'>,
  ): Promise<ToolOutcome> {
    const definition = () => this.#view.tools.find((tool) => tool.name === name)
    const approved = definition()
    const mask = <Value>(value: Value) => mapStrings(value, (text) => this.#ports.mask(text))
    const onProgress = (progress: Progress) => options.onProgress?.(mask(progress))
    const { result, warning } = await this.use(options.signal, (connection, seconds) => {
      // Consent was given for the tool as it stood before the wait.
      if (approved && !isDeepStrictEqual(approved, definition()))
        throw new ProblemError({ code: 'call-tool-changed' })
      return connection.callTool(name, args, { ...options, seconds, onProgress })
    })
    // An error often quotes the request that failed, with its key. Any other result is data, and stays as it is.
    return {
      result: result.isError ? mask(result) : result,
      ...(warning && { warning: this.#mask(warning) }),
    }
  }

  /** A subscription is renewed on each new connection, and keeps the server awake. */
  subscribe(uri: string, on: boolean): Promise<void> {
    if (!on) this.#news.follow(uri, false)
    return this.use(new AbortController().signal, async ({ subscriptions }) => {
      await (on ? subscriptions.add(uri) : subscriptions.remove(uri))
      if (on) this.#news.follow(uri, true)
    })
  }

  get #isStarting(): boolean {
    return this.#view.state.kind === 'starting' || this.#view.state.kind === 'restarting'
  }

  #chosenOptions() {
    return optionsFor(this.#ports.settings?.current ?? {}, this.name, this.#entry)
  }

  #mask(problem: Problem): Problem {
    return maskProblem(problem, (text) => this.#ports.mask(text))
  }

  #halt(): void {
    this.#run.abort()
    this.#connection = undefined
  }

  #launch(maySleep: boolean): void {
    const { signal } = (this.#run = new AbortController())
    this.#cleared = this.#cleared.then(async () => {
      const known = maySleep && (await this.#cache.read(launchFingerprint(this.#entry)))
      if (signal.aborted) return
      if (!known) return this.#supervise(signal)
      const { session, tools, malformedTools } = known
      return this.#show({ state: { kind: 'ready', session, asleep: true }, tools, malformedTools })
    })
  }

  #supervise(signal: AbortSignal): Promise<void> {
    return supervise(
      {
        entry: () => this.#entry,
        context: {
          name: this.name,
          ports: this.#ports,
          log: this.#log,
          options: () => (signal.aborted ? {} : (this.#view.options ?? {})),
          onTools: (list) => {
            if (this.#connection?.tools.list !== list) return
            this.#show(list)
            this.#remember()
          },
          onCatalog: (uri) => signal.aborted || this.#news.changed(uri),
        },
        onReady: (connection) => {
          this.#connection = connection
          this.#show({ state: { kind: 'ready', session: connection.session }, ...connection.tools.list })
          this.#remember()
          for (const uri of this.#news.followed)
            connection.subscriptions.add(uri).catch(() => signal.aborted || this.#news.follow(uri, false))
        },
        onRestarting: (attempt, diagnosis, endPause) => {
          this.#endPause = endPause
          this.#connection = undefined
          this.#show({ state: { kind: 'restarting', attempt, diagnosis: this.#report(diagnosis) } })
        },
        onFailed: (diagnosis) => this.#fail(diagnosis),
      },
      signal,
    )
  }

  #remember(): void {
    const { state, tools, malformedTools, options } = this.#view
    if (!options?.startOnUse) this.forget()
    else if (state.kind === 'ready')
      this.#cache.write({
        launch: launchFingerprint(this.#entry),
        session: state.session,
        tools,
        malformedTools,
      })
  }

  #sleep(): void {
    const { state } = this.#view
    if (state.kind !== 'ready') return
    this.#halt()
    this.#show({ state: { ...state, asleep: true } })
  }

  #show(change: Partial<ServerView>): void {
    this.#view = { ...this.#view, ...change }
    if ('state' in change || 'options' in change) this.#idleness.restart()
    this.#changed.resolve()
    this.#changed = Promise.withResolvers()
    this.#ports.onChange(this.#view)
  }

  #report(raw: Diagnosis): Diagnosis {
    const diagnosis = maskDiagnosis(raw, (text) => this.#ports.mask(text))
    this.#log.report(diagnosis.problem)
    return diagnosis
  }

  #fail(diagnosis: Diagnosis): void {
    this.#connection = undefined
    // The next run then starts it at once, and shows the fault before any call depends on it.
    this.forget()
    this.#show({ state: { kind: 'failed', diagnosis: this.#report(diagnosis) }, ...NO_TOOLS })
  }
}
