import { expect, onTestFinished, test, vi } from 'vitest'
import { paced } from './pace'

test('long work lets other tasks in between its steps, and short work does not wait', async () => {
  let clock = 0
  const now = vi.spyOn(performance, 'now').mockImplementation(() => clock)
  onTestFinished(() => now.mockRestore())
  const seen = []
  setTimeout(() => seen.push('key'))
  for await (const cost of paced([1, 2, 100, 3])) {
    seen.push(cost)
    clock += cost
  }
  expect(seen).toEqual([1, 2, 100, 'key', 3])
})
