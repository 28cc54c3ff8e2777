import { expect, onTestFinished, test, vi } from 'vitest'
import { createOutbox } from './outbox'

/** The batches that come of `each` updates every `interval` milliseconds, for one second. */
function batchesOf(each, interval) {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const batches = []
  const outbox = createOutbox((updates) => batches.push({ at: Date.now(), updates }))
  let number = 0
  for (let elapsed = 0; elapsed < 1000; elapsed += interval) {
    for (let count = 0; count < each; count++) outbox.add({ number: number++, at: Date.now() })
    vi.advanceTimersByTime(interval)
  }
  vi.runAllTimers()
  expect(batches.flatMap(({ updates }) => updates.map((update) => update.number))).toEqual([
    ...Array(number).keys(),
  ])
  return {
    count: batches.length,
    longestWait: Math.max(...batches.map(({ at, updates }) => at - updates[0].at)),
  }
}

test('the pieces of a stream never wait', () => {
  expect(batchesOf(1, 33)).toEqual({ count: 31, longestWait: 0 })
})

test('quick steps are drawn about ten times a second', () => {
  const { count, longestWait } = batchesOf(12, 5)
  expect(count).toBeLessThanOrEqual(12)
  expect(longestWait).toBeLessThanOrEqual(100)
})
