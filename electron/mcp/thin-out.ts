const WINDOW = 200
const MOST_PER_WINDOW = 10

/** Passes values on as they come, up to a rate. Past it only the newest is kept, and follows unless `ended`. */
export function thinOut<Value>(pass: (value: Value) => void, ended: AbortSignal): (value: Value) => void {
  let count = 0
  let newest: Value
  let timer: NodeJS.Timeout | undefined
  // Node never collects a signal made by `AbortSignal.any` while it has a listener, even after it has aborted.
  ended.addEventListener('abort', () => clearTimeout(timer), { once: true })

  function endWindow() {
    const isOwed = count > MOST_PER_WINDOW
    count = 0
    if (isOwed) offer(newest)
  }

  function offer(value: Value) {
    newest = value
    if (count === 0) timer = setTimeout(endWindow, WINDOW)
    if (++count <= MOST_PER_WINDOW) pass(value)
  }

  return offer
}
