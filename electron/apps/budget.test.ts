import { expect, test } from 'vitest'
import { APP_LIMITS } from '@shared/mcp-app'
import { createBudget } from './budget'

test('an app that polls twice a second is never refused, and a flood is, until the minute is over', () => {
  let now = 0
  const admit = createBudget(() => now)
  const request = () => {
    const end = admit()
    end?.()
    return Boolean(end)
  }
  for (; now < 600_000; now += 500) expect(request()).toBe(true)
  now += 60_000
  expect(Array.from({ length: 10_000 }, request).filter(Boolean)).toHaveLength(APP_LIMITS.requestsPerMinute)
  now += 60_000
  expect(request()).toBe(true)
})
