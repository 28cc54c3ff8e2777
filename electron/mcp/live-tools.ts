import { setTimeout as delay } from 'node:timers/promises'
import type { Client } from '@modelcontextprotocol/client'
import type { ServerLog } from './server-log'
import { listTools, type ToolList } from './tool-list'

const RELIST_PAUSE = 100
const RELIST_TIME_LIMIT = 60_000

interface Context {
  log: ServerLog
  onTools(list: ToolList): void
}

/** One connection's list of tools, kept up to date. */
export class LiveTools {
  list: ToolList = { tools: [], malformedTools: [] }
  readonly #client: Client
  readonly #closed: AbortSignal
  readonly #context: Context
  #listing: 'busy' | 'stale' | 'idle' = 'busy'
  #expires = Infinity

  constructor(client: Client, closed: AbortSignal, context: Context) {
    this.#client = client
    this.#closed = closed
    this.#context = context
  }

  async load(signal: AbortSignal): Promise<void> {
    await this.#read(signal)
    this.#listed()
  }

  /** Changes that come during a listing cause just one more. */
  async refresh(): Promise<void> {
    if (this.#listing !== 'idle') {
      this.#listing = 'stale'
      return
    }
    this.#listing = 'busy'
    try {
      await this.#read(AbortSignal.any([this.#closed, AbortSignal.timeout(RELIST_TIME_LIMIT)]))
      this.#context.onTools(this.list)
    } catch (error) {
      if (this.#closed.aborted) return
      this.#context.log.write('host', `Could not refresh the tools: ${String(error)}`)
    }
    void delay(RELIST_PAUSE).then(() => this.#listed())
  }

  async refreshIfExpired(): Promise<void> {
    if (Date.now() >= this.#expires) await this.refresh()
  }

  async #read(signal: AbortSignal): Promise<void> {
    const { list, freshFor } = await listTools(this.#client, signal)
    this.list = list
    // Zero is what frameworks send unasked, and to obey it would put a listing before every call.
    this.#expires = Date.now() + (freshFor || Infinity)
  }

  #listed(): void {
    const stale = this.#listing === 'stale'
    this.#listing = 'idle'
    if (stale) void this.refresh()
  }
}
