export const REQUESTS_PER_MINUTE = 60

const MINUTE = 60_000

/** Gives a function that says whether one more request from a server is within its rate, and counts it if so. */
export function createRateLimit(now: () => number = Date.now): (server: string) => boolean {
  const admitted = new Map<string, number[]>()
  return (server) => {
    const recent = (admitted.get(server) ?? []).filter((at) => at > now() - MINUTE)
    admitted.set(server, recent)
    if (recent.length >= REQUESTS_PER_MINUTE) return false
    recent.push(now())
    return true
  }
}
