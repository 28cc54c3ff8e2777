import { attempt } from '../../../app/toasts'

const PAUSE = 250

/** Reads now and after each pause, until the function that it returns is called. Frames cross only while watched. */
export function poll<Value>(read: () => Promise<Value>, onValue: (value: Value) => void): () => void {
  let isWatched = true
  async function repeat() {
    if (!isWatched) return
    const value = await read()
    if (isWatched) onValue(value)
    setTimeout(() => attempt(repeat()), PAUSE)
  }
  attempt(repeat())
  return () => {
    isWatched = false
  }
}
