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
