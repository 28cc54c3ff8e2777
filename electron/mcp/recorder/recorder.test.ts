import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { fixture, ready, temporaryFolder } from '../../../e2e/fixtures/harness'
import { createMasker } from '../../config/mask'
import { createBlobs } from '../../store/blobs'
import { createRecorder } from './recorder'

function setUp(home = temporaryFolder()) {
  const running = new Map()
  const blobs = createBlobs(join(home, 'blobs'))
  const logged = []
  const recorder = createRecorder({
    home,
    blobs,
    running,
    masker: createMasker(),
    log: (line) => logged.push(line),
  })
  const receive = (message) => recorder.record('test', 'received', message)
  const send = (message, callId?) => recorder.record('test', 'sent', message, callId)
  function begin(callId, id, chatId?) {
    running.set(callId, { server: 'test', tool: 'work', chatId })
    send({ id, method: 'tools/call', params: { name: 'work', _meta: { progressToken: `p${id}` } } }, callId)
  }
  const outline = async (callId, chatId?) =>
    (await recorder.ofCall(callId, chatId))?.frames.map(
      ({ direction, kind, method }) => `${direction} ${kind} ${method}`,
    )
  return { home, running, blobs, logged, recorder, receive, send, begin, outline }
}

const CALL = 'sent request tools/call'
const RESULT = 'received result tools/call'
const PROGRESS = 'received notification notifications/progress'
const question = (id) => ({ id, method: 'elicitation/create', params: {} })

describe.each([
  ['legacy', 'stdio'],
  ['legacy', 'http'],
  ['legacy', 'sse'],
  ['modern', 'stdio'],
  ['modern', 'http'],
])('a %s server over %s', (era, transport) => {
  test('calls that overlap keep their own frames, and a question stays with its call', async () => {
    const { recorder, running, outline } = setUp()
    const { call, question } = await ready((await fixture({ era, transport })).entry, {
      onFrame: recorder.record,
    })
    function run(callId, tool, args) {
      running.set(callId, { server: 'test', tool })
      return call(tool, args, { callId }).finally(() => running.delete(callId))
    }
    await Promise.all([run('a', 'slow', { ms: 200 }), run('b', 'echo', { text: 'hi' })])
    expect(await outline('a')).toEqual([CALL, PROGRESS, PROGRESS, RESULT])
    expect(await outline('b')).toEqual([CALL, RESULT])
    expect((await recorder.ofCall('a')).frames.at(-1)).toMatchObject({
      subject: 'slow',
      took: expect.any(Number),
    })

    const asking = run('c', 'elicit', {
      params: { message: 'Sure?', requestedSchema: { type: 'object', properties: {} } },
    })
    ;(await question()).answer({ action: 'decline' })
    await asking
    const between =
      era === 'legacy'
        ? ['received request elicitation/create', 'sent result elicitation/create']
        : [RESULT, CALL]
    expect(await outline('c')).toEqual([CALL, ...between, RESULT])
  })
})

test("a server's request goes to no call when it could be another's", async () => {
  const { begin, receive, send, running, outline } = setUp()
  begin('a', 1)
  receive({ id: 1, method: 'ping' })
  send({ id: 1, result: {} })
  send({ id: 2, method: 'resources/read' })
  receive(question(10))
  receive({ id: 2, result: {} })
  begin('b', 3)
  receive(question(11))
  send({ method: 'notifications/cancelled', params: { requestId: 3 } })
  running.delete('b')
  receive(question(12))
  receive({ id: '1', error: { code: 1 } })
  receive({ id: 3, result: {} })
  expect(await outline('a')).toEqual([CALL, 'received error tools/call'])
  expect(await outline('b')).toEqual([CALL, 'sent notification notifications/cancelled', RESULT])
})

test("a task's frames go to the call that began it", async () => {
  const { begin, receive, send, outline } = setUp()
  begin('a', 1)
  receive({ id: 1, result: { task: { taskId: 't' } } })
  receive({ method: 'notifications/tasks/status', params: { taskId: 't' } })
  send({ id: 2, method: 'tasks/get', params: { taskId: 't' } })
  expect((await outline('a')).slice(2)).toEqual([
    'received notification notifications/tasks/status',
    'sent request tasks/get',
  ])
})

test('a flood of notifications pushes out no request or response', async () => {
  const { begin, receive, recorder } = setUp()
  begin('a', 1)
  for (let progress = 0; progress < 10_000; progress++) {
    receive({ method: 'notifications/progress', params: { progressToken: 'p1', progress } })
    receive({ method: 'notifications/message', params: { data: 'noise' } })
  }
  receive({ id: 1, result: {} })
  for (const [{ frames, dropped }, kept, all] of [
    [await recorder.ofCall('a'), 100, 10_000],
    [recorder.ofServer('test', 0), 1000, 20_000],
  ]) {
    expect([frames[0].kind, frames.at(-1).kind, frames.length, dropped]).toEqual([
      'request',
      'result',
      kept + 2,
      all - kept,
    ])
  }
})

test('large frames are bounded in characters, and clearing the wire log leaves a call its frames', async () => {
  const { begin, receive, recorder, outline } = setUp()
  begin('a', 0)
  receive({ id: 0, result: {} })
  const text = 'x'.repeat(1_000_000)
  for (let id = 1; id < 100; id++) receive({ id, result: { text } })
  const { frames } = recorder.ofServer('test', 0)
  expect(frames.reduce((sum, frame) => sum + frame.text.length, 0)).toBeLessThanOrEqual(2_000_000)
  expect(recorder.ofServer('test', frames.at(-2).index).frames).toMatchObject([{ id: '99', isCut: true }])
  recorder.clear('test')
  expect(recorder.ofServer('test', 0).frames).toEqual([])
  expect(await outline('a')).toEqual([CALL, RESULT])
})

test("a call's frames outlast a restart and go with their chat, even when an answer comes late", async () => {
  const { home, blobs, begin, receive, logged } = setUp()
  begin('a', 1, 'chat')
  begin('late', 2, 'chat')
  receive({ id: 1, result: {} })
  const restarted = setUp(home)
  await expect.poll(() => restarted.outline('a', 'chat')).toEqual([CALL, RESULT])
  await expect.poll(() => restarted.outline('late', 'chat')).toEqual([CALL])

  await blobs.removeAll('chat')
  receive({ id: 2, result: {} })
  begin('other', 3, 'kept')
  await expect.poll(() => restarted.outline('other', 'kept')).toEqual([CALL])
  expect(existsSync(join(home, 'blobs', 'chat'))).toBe(false)
  expect(await restarted.outline('a', 'chat')).toBeUndefined()
  expect(logged).toEqual([])
})

test('a flush stores the frames that were still waiting', async () => {
  const { home, recorder, begin, receive } = setUp()
  begin('answered', 1, 'chat')
  receive({ id: 1, result: {} })
  begin('open', 2, 'chat')
  await recorder.flush()
  const stored = (callId) => JSON.parse(readFileSync(join(home, 'blobs', 'chat', `frames-${callId}`))).frames
  expect([stored('answered').length, stored('open').length]).toEqual([2, 1])
})
