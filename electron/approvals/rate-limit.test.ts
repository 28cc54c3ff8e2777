import { expect, test } from 'vitest'
import { createRateLimit } from './rate-limit'

test('each server has its own rate, which recovers after a minute', () => {
  let now = 0
  const admit = createRateLimit(60, () => now)
  const burst = Array.from({ length: 65 }, () => admit('loud'))
  expect(burst.filter(Boolean)).toHaveLength(60)
  expect(admit('quiet')).toBe(true)
  now = 59_999
  expect(admit('loud')).toBe(false)
  now = 60_000
  expect(admit('loud')).toBe(true)
})
