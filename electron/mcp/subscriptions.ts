import { setTimeout as delay } from 'node:timers/promises'
import type { Client, McpSubscription, SubscriptionFilter } from '@modelcontextprotocol/client'

const FIRST_RELISTEN_PAUSE = 500
const MAX_RELISTEN_PAUSE = 30_000

interface Context {
  /** Turns a failure into a problem. */
  guard<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T>
  onTools(): void
  onCatalog(uri?: string): void
}

/** How one connection hears that lists and resources have changed, in either era. */
export class Subscriptions {
  readonly #client: Client
  readonly #closed: AbortSignal
  readonly #context: Context
  readonly #streams = new Map<string, AbortController>()

  constructor(client: Client, closed: AbortSignal, context: Context) {
    this.#client = client
    this.#closed = closed
    this.#context = context
    client.setNotificationHandler('notifications/tools/list_changed', () => context.onTools())
    client.setNotificationHandler('notifications/resources/list_changed', () => context.onCatalog())
    client.setNotificationHandler('notifications/prompts/list_changed', () => context.onCatalog())
    client.setNotificationHandler('notifications/resources/updated', ({ params }) =>
      context.onCatalog(params.uri),
    )
  }

  start(): void {
    const { tools, resources, prompts } = this.#client.getServerCapabilities() ?? {}
    const filter = {
      ...(tools?.listChanged && { toolsListChanged: true }),
      ...(resources?.listChanged && { resourcesListChanged: true }),
      ...(prompts?.listChanged && { promptsListChanged: true }),
    }
    if (!this.#isModern || Object.keys(filter).length === 0) return
    const catchUp = () => {
      if (filter.toolsListChanged) this.#context.onTools()
      if (filter.resourcesListChanged ?? filter.promptsListChanged) this.#context.onCatalog()
    }
    this.#keepOpen(this.#client.listen(filter), filter, this.#closed, catchUp).catch(() => {})
  }

  add(uri: string): Promise<unknown> {
    return this.#context.guard(async (closed) => {
      if (!this.#isModern) return this.#client.subscribeResource({ uri })
      this.#streams.get(uri)?.abort()
      const stream = new AbortController()
      this.#streams.set(uri, stream)
      const signal = AbortSignal.any([closed, stream.signal])
      const filter = { resourceSubscriptions: [uri] }
      const opening = this.#client.listen(filter, { signal })
      await opening
      return void this.#keepOpen(opening, filter, signal, () => this.#context.onCatalog(uri)).catch(() => {})
    })
  }

  async remove(uri: string): Promise<void> {
    this.#streams.get(uri)?.abort()
    this.#streams.delete(uri)
    if (!this.#isModern) await this.#context.guard(() => this.#client.unsubscribeResource({ uri }))
  }

  get #isModern(): boolean {
    return this.#client.getProtocolEra() === 'modern'
  }

  /** The SDK never reopens a dropped subscription. Ends by rejecting, when `signal` aborts. */
  async #keepOpen(
    first: Promise<McpSubscription>,
    filter: SubscriptionFilter,
    signal: AbortSignal,
    catchUp: () => void,
  ): Promise<void> {
    for (let failures = 0, opening = first; ; opening = this.#client.listen(filter, { signal })) {
      const subscription = await opening.catch(() => undefined)
      if (subscription && opening !== first) catchUp()
      const opened = performance.now()
      await subscription?.closed
      failures = performance.now() - opened > MAX_RELISTEN_PAUSE ? 0 : failures
      await delay(Math.min(FIRST_RELISTEN_PAUSE * 2 ** failures++, MAX_RELISTEN_PAUSE), undefined, { signal })
    }
  }
}
