import { expect, onTestFinished, test, vi } from 'vitest'
import { thinOut } from './thin-out'

test('of a flood, the first few and the newest pass, and nothing passes after the end', () => {
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  const passed = []
  const end = new AbortController()
  const offer = thinOut((value) => passed.push(value), end.signal)
  for (let value = 1; value <= 5000; value++) offer(value)
  vi.runAllTimers()
  expect(passed).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 5000])

  for (let value = 1; value <= 5000; value++) offer(value)
  end.abort()
  vi.runAllTimers()
  expect(passed.at(-1)).toBe(10)
})
