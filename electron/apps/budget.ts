import { APP_LIMITS } from '@shared/mcp-app'

const MINUTE = 60_000

/** Gives a function that admits one more request of an app, if it may, and returns the way to end it. */
export function createBudget(now: () => number = Date.now): () => (() => void) | undefined {
  let recent: number[] = []
  let open = 0
  return () => {
    recent = recent.filter((at) => at > now() - MINUTE)
    if (open >= APP_LIMITS.openRequests || recent.length >= APP_LIMITS.requestsPerMinute) return undefined
    recent.push(now())
    open++
    return () => {
      open--
    }
  }
}
