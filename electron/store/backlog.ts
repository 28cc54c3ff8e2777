import { ProblemError, type Problem } from '@shared/problem'

const RETRY_INTERVAL = 1000

export type Backlog = ReturnType<typeof createBacklog>

/**
 * Holds the records of what has already happened while the disk will not take them, and keeps trying.
 * `onChange` hears why they wait, and is called with nothing once all are written.
 */
export function createBacklog(onChange: (problem?: Problem) => void, log: (error: unknown) => void) {
  const waiting = new Map<string, () => void>()
  let timer: NodeJS.Timeout | undefined

  function writeAll(callerOf?: string): ProblemError | undefined {
    for (const [key, write] of waiting) {
      try {
        write()
      } catch (error) {
        if (error instanceof ProblemError) return error
        // Only a fault of the disk can pass. Any other would hold up all later writes for good.
        waiting.delete(key)
        if (key === callerOf) throw error
        log(error)
      }
      waiting.delete(key)
    }
    return undefined
  }

  function attempt(callerOf?: string) {
    const fault = writeAll(callerOf)
    if (Boolean(fault) === Boolean(timer)) return fault
    clearInterval(timer)
    timer = fault && setInterval(attempt, RETRY_INTERVAL).unref()
    if (fault) log(fault)
    onChange(fault?.problem)
    return fault
  }

  return {
    /** Writes now or later. It takes the place of an earlier write with this key. Throws if it can never work. */
    write(key: string, write: () => void) {
      waiting.set(key, write)
      attempt(key)
    },
    /** Throws if anything still waits. Whatever must be on record before it happens calls this first. */
    flush() {
      const fault = attempt()
      if (fault) throw fault
    },
    close() {
      writeAll()
      clearInterval(timer)
    },
  }
}
