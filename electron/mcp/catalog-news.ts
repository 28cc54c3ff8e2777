import type { ServerView } from '@shared/server'

/** A server may announce changes far faster than a window should be told of them. */
const GATHER_TIME = 200

type News = Pick<ServerView, 'listsVersion' | 'subscriptions'>

/** Which of a server's resources the person follows, and what has changed. It outlives connections. */
export class CatalogNews {
  readonly #followed = new Map<string, number | undefined>()
  readonly #publish: (news: News) => void
  #listsVersion = 0
  #timer: NodeJS.Timeout | undefined

  constructor(publish: (news: News) => void) {
    this.#publish = publish
  }

  get followed(): string[] {
    return [...this.#followed.keys()]
  }

  follow(uri: string, on: boolean): void {
    if (on) this.#followed.set(uri, undefined)
    else this.#followed.delete(uri)
    this.#flush()
  }

  /** A resource has changed, which may lie beneath one that is followed. Without `uri`, a list has. */
  changed(uri?: string): void {
    const touched = this.followed.filter((followed) => uri?.startsWith(followed))
    for (const followed of touched) this.#followed.set(followed, Date.now())
    if (uri === undefined) this.#listsVersion++
    else if (touched.length === 0) return
    this.#timer ??= setTimeout(() => this.#flush(), GATHER_TIME)
  }

  /** Without publishing. */
  clear(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#followed.clear()
  }

  #flush(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    const subscriptions = [...this.#followed].map(([uri, changedAt]) => ({ uri, changedAt }))
    this.#publish({ listsVersion: this.#listsVersion, subscriptions })
  }
}
