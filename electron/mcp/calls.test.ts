import fc from 'fast-check'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { jsonOf, problemOf, rawServer, ready, textOf } from '../../e2e/fixtures/harness'
import { Calls } from './calls'

const form = { message: 'Sure?', requestedSchema: { type: 'object', properties: {} } }
const elicitation = { method: 'elicitation/create', params: form }
const never = new AbortController().signal
const silent = (_, { signal }) =>
  new Promise((_resolve, reject) => signal.addEventListener('abort', () => reject(new Error('Aborted'))))

describe('the clock', () => {
  afterEach(() => void vi.useRealTimers())

  test('a call times out after its limit of silence, not counting time that a person takes', async () => {
    vi.useFakeTimers()
    const step = fc.oneof(fc.constantFrom('progress', 'ask', 'answer'), fc.integer({ min: 1, max: 12 }))
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 30 }), async (steps) => {
        const open = []
        const calls = new Calls('test', { elicit: () => new Promise((answer) => open.push(answer)) })
        const stop = new AbortController()
        let token
        let outcome
        const send = (input, options) => ((token = input._meta.progressToken), silent(input, options))
        const call = problemOf(calls.run(send, { signal: stop.signal, seconds: 10 })).then(
          (problem) => (outcome = problem),
        )
        let silence = 0
        for (const next of steps) {
          if (next === 'progress') calls.progress(token, { progress: 1 })
          if (next === 'ask') calls.answer(elicitation, never).catch(() => {})
          if (next === 'answer' && open.length === 0) continue
          if (next === 'answer') open.pop()({ action: 'cancel' })
          silence = typeof next === 'number' && open.length === 0 ? silence + next : 0
          await vi.advanceTimersByTimeAsync(typeof next === 'number' ? next * 1000 : 0)
          expect(outcome).toEqual(
            silence >= 10 ? { code: 'call-timed-out', values: { seconds: 10 } } : undefined,
          )
          if (outcome) break
        }
        stop.abort()
        await call
        await vi.advanceTimersByTimeAsync(0)
        expect(vi.getTimerCount()).toBe(0)
      }),
    )
  })

  test('input rounds carry the state back, and a person may take an hour over one', async () => {
    vi.useFakeTimers()
    const elicit = () => new Promise((answer) => setTimeout(answer, 3_600_000, { action: 'accept' }))
    const round = {
      resultType: 'input_required',
      inputRequests: { sure: elicitation },
      requestState: 'opaque',
    }
    const outcome = new Calls('test', { elicit }).run(async (input) => (input.requestState ? input : round), {
      signal: never,
      seconds: 1,
    })
    await vi.advanceTimersByTimeAsync(3_600_000)
    expect(await outcome).toEqual({
      inputResponses: { sure: { action: 'accept' } },
      requestState: 'opaque',
      _meta: { progressToken: 1 },
    })
  })
})

test('a server that never stops asking is cut off', async () => {
  const calls = new Calls('test', { elicit: async () => ({ action: 'accept' }) })
  const send = async () => ({ resultType: 'input_required', inputRequests: { sure: elicitation } })
  expect(await problemOf(calls.run(send, { signal: never, seconds: 60 }))).toEqual({
    code: 'call-too-many-rounds',
    values: { rounds: 32 },
  })
})

test('a question that may stem from a stopped call is not put down to the next one', async () => {
  const calls = new Calls('test', { elicit: async (_, origin) => origin })
  const [first, second] = [new AbortController(), new AbortController()]
  const stopped = problemOf(calls.run(silent, { callId: 'first', signal: first.signal, seconds: 60 }))
  first.abort()
  await stopped
  void problemOf(calls.run(silent, { callId: 'second', signal: second.signal, seconds: 60 }))
  expect(await calls.answer(elicitation, never)).toEqual({ server: 'test' })
  second.abort()
})

describe('with a real server', () => {
  const asking = { frame: { id: 'q', ...elicitation } }

  test("the entry's call limit applies", async () => {
    const { call } = await ready({ ...rawServer(), callTimeout: 0.1 })
    expect((await problemOf(call('script', { steps: [{ awaitReply: 'never' }] }))).code).toBe(
      'call-timed-out',
    )
  })

  test.each([
    ['the server cancels it', { frame: { method: 'notifications/cancelled', params: { requestId: 'q' } } }],
    ['the server exits', { exit: 1 }],
  ])('a question is withdrawn when %s', async (_, step) => {
    const { call, question } = await ready(rawServer())
    void problemOf(call('script', { steps: [asking, { awaitReply: 'never' }] }))
    const { signal } = await question()
    expect(signal.aborted).toBe(false)
    await problemOf(call('script', { steps: [step] }))
    await expect.poll(() => signal.aborted).toBe(true)
  })

  test('a question is withdrawn when its call ends', async () => {
    const { call, question } = await ready(rawServer())
    await call('script', { steps: [asking, { frame: { id: 'p', method: 'ping' }, awaitReply: 'p' }] })
    const { signal } = await question()
    await expect.poll(() => signal.aborted).toBe(true)
  })

  test('malformed and unknown requests are refused without troubling the person', async () => {
    const { call, questions } = await ready(rawServer())
    const steps = ['sampling/createMessage', 'elicitation/create', 'no/such'].map((method) => ({
      frame: { id: 'q', method, params: {} },
      awaitReply: 'q',
    }))
    expect(jsonOf(await call('script', { steps })).map(({ error }) => error.code)).toEqual([
      -32602, -32602, -32601,
    ])
    expect(questions).toEqual([])
  })

  test('a call that needs addresses visited is retried only once all are accepted', async () => {
    const { call, question, completed } = await ready(rawServer())
    const elicitations = ['a', 'b'].map((elicitationId) => ({
      mode: 'url',
      elicitationId,
      message: 'Sign in',
      url: 'https://example.com/',
    }))
    const accepted = call('gated', { elicitations })
    for (const [index, params] of elicitations.entries()) {
      const asked = await question(index)
      expect(asked).toMatchObject({ params, origin: { callId: 'call-1' } })
      asked.answer({ action: 'accept' })
    }
    expect(textOf(await accepted)).toBe('Through')

    const declined = problemOf(call('gated', { elicitations }))
    ;(await question(2)).answer({ action: 'decline' })
    expect(await declined).toEqual({ code: 'call-url-declined' })

    await call('script', {
      steps: [{ frame: { method: 'notifications/elicitation/complete', params: { elicitationId: 'a' } } }],
    })
    await expect.poll(() => completed).toEqual([['test', 'a']])
  })

  test('errors and log messages are masked, and odd responses settle the call', async () => {
    const { call, server } = await ready(rawServer())
    const note = { frame: { method: 'notifications/message', params: { level: 'info', data: 'key s3cret' } } }
    const reply = (value) => call('script', { steps: [note, { reply: value }] })
    expect((await problemOf(reply({ error: { code: 7, message: 'bad s3cret' } }))).detail).toBe('bad ***')
    expect((await problemOf(reply({ result: null }))).code).toBe('server-bad-reply')
    expect(textOf(await reply({ result: { content: [{ type: 'text', text: 'fine' }] }, error: null }))).toBe(
      'fine',
    )
    expect(server.log()).toContainEqual(expect.objectContaining({ source: 'server', text: 'info: key ***' }))
  })
})
