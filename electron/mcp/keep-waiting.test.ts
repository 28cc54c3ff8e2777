import { expect, onTestFinished, test, vi } from 'vitest'
import { keepWaiting } from './keep-waiting'

test.each([
  [0, [1, 2, 3]],
  [undefined, []],
])(
  'with the token %s, a minute of deciding reports %j, and nothing follows the answer',
  async (token, reported) => {
    vi.useFakeTimers()
    onTestFinished(() => vi.useRealTimers())
    const [person, sent] = [Promise.withResolvers(), []]
    const answer = keepWaiting(person.promise, token, async ({ params }) => void sent.push(params.progress))
    await vi.advanceTimersByTimeAsync(60_000)
    person.resolve('yes')
    expect(await answer).toBe('yes')
    await vi.advanceTimersByTimeAsync(60_000)
    expect(sent).toEqual(reported)
  },
)
