/** A limit on silence. It starts afresh on each sign of life, and stands still while anyone holds it. */
export class Deadline {
  readonly #milliseconds: number
  readonly #expire: () => void
  #timer: NodeJS.Timeout | undefined
  #holds = 0

  constructor(milliseconds: number, expire: () => void) {
    this.#milliseconds = milliseconds
    this.#expire = expire
    this.extend()
  }

  extend(): void {
    clearTimeout(this.#timer)
    if (this.#holds === 0) this.#timer = setTimeout(this.#expire, this.#milliseconds)
  }

  /** Returns the function that lets go. */
  hold(): () => void {
    this.#holds++
    this.extend()
    return () => {
      this.#holds--
      this.extend()
    }
  }

  cancel(): void {
    this.hold()
  }
}

/** The SDK's own timer cannot be paused or switched off, only set to the longest delay there is. */
export const NEVER = 2 ** 31 - 1

/** Rejects with the signal's reason as soon as it aborts, whether or not `work` heeds it. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason)
    if (signal.aborted) abort()
    signal.addEventListener('abort', abort)
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}
