/** Milliseconds. Time is counted out in steps, so that a sleep of any length costs only one. */
const STEP = 1000

/** A limit on silence. It starts afresh on each sign of life, and stands still while it is held or the computer sleeps. */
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
    if (this.#holds === 0) this.#countDown(this.#milliseconds)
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

  #countDown(left: number): void {
    this.#timer =
      left > STEP ? setTimeout(() => this.#countDown(left - STEP), STEP) : setTimeout(this.#expire, left)
  }
}
