import { expect, test } from 'vitest'
import { createRateLimit, REQUESTS_PER_MINUTE } from './rate-limit'

test('each server has its own rate, which recovers after a minute', () => {
  let now = 0
  const admit = createRateLimit(() => now)
  const burst = Array.from({ length: REQUESTS_PER_MINUTE + 5 }, () => admit('loud'))
  expect(burst.filter(Boolean)).toHaveLength(REQUESTS_PER_MINUTE)
  expect(admit('quiet')).toBe(true)
  now = 59_999
  expect(admit('loud')).toBe(false)
  now = 60_000
  expect(admit('loud')).toBe(true)
})
