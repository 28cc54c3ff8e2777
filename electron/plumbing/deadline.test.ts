import { expect, onTestFinished, test, vi } from 'vitest'
import { Deadline } from './deadline'

test('a sleep of any length costs a limit one second', () => {
  // After a sleep, whichever timer was waiting fires at once.
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const expire = vi.fn()
  const deadline = new Deadline(120_500, expire)
  vi.runOnlyPendingTimers()
  vi.advanceTimersByTime(119_499)
  expect(expire).not.toHaveBeenCalled()
  vi.advanceTimersByTime(1)
  expect(expire).toHaveBeenCalledOnce()
  deadline.cancel()
})
