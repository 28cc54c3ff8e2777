import { setImmediate } from 'node:timers/promises'
import type { TransferProgress } from '@shared/transfer'

/** How long work may hold the main thread before a streaming answer gets its turn. */
const SLICE_MILLISECONDS = 8

export interface Job {
  signal: AbortSignal
  progress: TransferProgress
  /** Lets other work run when this has had its slice, and throws once the job is cancelled. */
  pause(): Promise<void>
}

export function createJob(signal: AbortSignal, step: TransferProgress['step']): Job {
  let since = performance.now()
  return {
    signal,
    progress: { step },
    async pause() {
      if (performance.now() - since > SLICE_MILLISECONDS) {
        await setImmediate()
        since = performance.now()
      }
      signal.throwIfAborted()
    },
  }
}
