import { expect, test } from 'vitest'
import { problemOf } from '../../e2e/fixtures/harness'
import { Calls } from './calls'
import { Tasks } from './tasks'

const working = { taskId: 'one', status: 'working', pollIntervalMs: 0 }

/** Follows a task whose server answers each look as `look` does. A thrown text is taken as a problem's code. */
function follow(look, seconds = 60) {
  const methods = []
  const client = {
    getProtocolEra: () => 'modern',
    request: async ({ method }) => (methods.push(method), method === 'tasks/get' ? look(methods.length) : {}),
  }
  const tasks = new Tasks(client, (code) => ({ code }))
  const outcome = new Calls('test', {}).run(
    async () => ({ resultType: 'task', ...working }),
    { signal: new AbortController().signal, seconds },
    (first, sequel) => tasks.follow(first, sequel),
  )
  return { outcome, methods }
}

test('a task outlasts a look that does not get through', async () => {
  const result = { content: [] }
  const { outcome } = follow((count) =>
    count < 3 ? Promise.reject('server-connection-lost') : { ...working, status: 'completed', result },
  )
  expect(await outcome).toEqual(result)
})

test('a task whose server stays out of reach times out, and is cancelled', async () => {
  const { outcome, methods } = follow(() => Promise.reject('server-connection-lost'), 0.3)
  expect(await problemOf(outcome)).toMatchObject({ code: 'call-timed-out' })
  expect(methods.at(-1)).toBe('tasks/cancel')
})

test('a session that expires under a task is not reported as the failure that resends a call', async () => {
  const { outcome } = follow(() => Promise.reject('server-session-expired'))
  expect(await problemOf(outcome)).toEqual({ code: 'task-lost' })
})
