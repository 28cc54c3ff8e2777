const MINUTE = 60_000

/** Gives a function that says whether one more request is within its sender's rate, and counts it if so. */
export function createRateLimit(
  perMinute: number,
  now: () => number = Date.now,
): (sender?: string) => boolean {
  const admitted = new Map<string | undefined, number[]>()
  return (sender) => {
    const recent = (admitted.get(sender) ?? []).filter((at) => at > now() - MINUTE)
    admitted.set(sender, recent)
    if (recent.length >= perMinute) return false
    recent.push(now())
    return true
  }
}
