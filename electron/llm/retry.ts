import type { ProblemCode } from '@shared/problem'

const maxRetries = 3
const firstDelay = 1000
/** A provider that asks for longer is out for now, and the user is better told so. */
const longestDelay = 5 * 60_000

const passing = new Set<ProblemCode>([
  'rate-limited',
  'provider-failed',
  'provider-unreachable',
  'stream-interrupted',
])
const tiedToKey = new Set<ProblemCode>(['key-rejected', 'quota-exhausted', 'rate-limited'])

/** Follows one request's failures. Gives the milliseconds before the next attempt, or nothing to give up. */
export function retryPolicy(keyCount: number) {
  let spareKeys = keyCount - 1
  let retries = 0
  return (code: ProblemCode, retryAfter?: number): number | undefined => {
    if (tiedToKey.has(code) && spareKeys-- > 0) return 0
    if (!passing.has(code) || retries === maxRetries) return undefined
    const delay = retryAfter ?? firstDelay * 2 ** retries
    retries++
    return delay <= longestDelay ? delay : undefined
  }
}
