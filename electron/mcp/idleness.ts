import { isAsleep, type ServerView } from '@shared/server'

/** Says when a running server has gone unused for as long as the person allows. */
export class Idleness {
  readonly #view: () => ServerView
  readonly #onIdle: () => void
  #uses = 0
  #timer: NodeJS.Timeout | undefined

  constructor(view: () => ServerView, onIdle: () => void) {
    this.#view = view
    this.#onIdle = onIdle
  }

  async during<T>(work: () => Promise<T>): Promise<T> {
    this.#uses++
    this.restart()
    try {
      return await work()
    } finally {
      this.#uses--
      this.restart()
    }
  }

  restart(): void {
    clearTimeout(this.#timer)
    const view = this.#view()
    const minutes = view.options?.idleMinutes
    const isInUse = this.#uses > 0 || Boolean(view.subscriptions?.length)
    if (minutes && view.state.kind === 'ready' && !isAsleep(view) && !isInUse)
      this.#timer = setTimeout(this.#onIdle, minutes * 60_000)
  }
}
