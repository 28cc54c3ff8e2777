import { APP_LIMITS } from '@shared/mcp-app'
import { createRateLimit } from '../approvals/rate-limit'

/** Gives a function that admits one more request of an app, if it may, and returns the way to end it. */
export function createBudget(now: () => number = Date.now): () => (() => void) | undefined {
  const withinRate = createRateLimit(APP_LIMITS.requestsPerMinute, now)
  let open = 0
  return () => {
    if (open >= APP_LIMITS.openRequests || !withinRate()) return undefined
    open++
    return () => {
      open--
    }
  }
}
