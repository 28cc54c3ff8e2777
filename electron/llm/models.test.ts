import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { connect } from '../../e2e/support/model-harness'

const { signal } = new AbortController()
const busy = (headers, status = 429) => ({ status, headers, body: { error: { message: 'Busy' } } })
const keysUsed = (server) =>
  server.exchanges.map(({ headers }) => headers.authorization.slice('Bearer '.length))

describe('retries', () => {
  test('are visible, and end after three', async () => {
    const { server, ask } = await connect({ otherwise: busy({ 'retry-after': '0' }, 503) })
    expect(await ask()).toMatchObject({
      problem: { code: 'provider-failed' },
      retries: [{ attempt: 1 }, { attempt: 2 }, { attempt: 3 }],
    })
    expect(server.requests).toHaveLength(4)
  })

  test('send the same request again', async () => {
    const { server, ask } = await connect()
    server.reply(busy({ 'retry-after-ms': '1' }))
    expect(await ask()).toMatchObject({ text: 'OK', retries: [{ problem: { code: 'rate-limited' } }] })
    expect(server.requests[1]).toEqual(server.requests[0])
  })

  test.each([
    [{ 'retry-after': '120' }, 120_000],
    [{ 'retry-after': '120', 'retry-after-ms': '90000' }, 90_000],
    [{ 'retry-after': 'Thu, 01 Jan 2015 00:00:00 GMT' }, 0],
    [{ 'retry-after': 'soon' }, 1000],
    [{}, 1000],
  ])('wait as told by %j, and can be stopped', async (headers, delay) => {
    const { server, ask } = await connect()
    server.reply(busy(headers))
    expect(await ask({}, (_, stop) => stop())).toMatchObject({
      finish: { kind: 'stopped' },
      retries: [{ delay }],
    })
    expect(server.requests).toHaveLength(1)
  })

  test.each([
    ['an hour’s wait', busy({ 'retry-after': '3600' }), 'rate-limited'],
    ['no quota', { status: 429, body: { error: { code: 'insufficient_quota' } } }, 'quota-exhausted'],
    ['a refusal', busy({}, 400), 'request-refused'],
    ['reasoning has streamed', { reasoning: 'Hmm', cut: true }, 'stream-interrupted'],
  ])('do not follow %s', async (_, step, code) => {
    const { server, ask } = await connect()
    server.reply(step)
    expect(await ask()).toMatchObject({ problem: { code }, retries: [] })
  })
})

describe('several keys', () => {
  const provider = { apiKey: ['one', 'two', 'three'] }

  test('take turns', async () => {
    const { server, ask } = await connect({ provider })
    for (let count = 0; count < 4; count++) await ask()
    expect(keysUsed(server)).toEqual(['one', 'two', 'three', 'one'])
  })

  test('stand in for one that is rejected', async () => {
    const { ask } = await connect({ provider, apiKey: 'three' })
    expect(await ask()).toMatchObject({ text: 'OK', retries: [{ delay: 0 }, { delay: 0 }] })
  })

  test('are each tried once', async () => {
    const { server, ask } = await connect({ provider, apiKey: 'none' })
    expect((await ask()).problem.code).toBe('key-rejected')
    expect(keysUsed(server)).toEqual(provider.apiKey)
  })

  test('are all tested', async () => {
    const connected = await connect({ provider, apiKey: ['one', 'two'] })
    await expect(connected.models.test(connected.provider, 'm', signal)).rejects.toMatchObject({
      problem: { code: 'key-rejected' },
    })
  })
})

describe('the idle limit', () => {
  /** A provider whose bytes and clock the test controls. */
  async function slowProvider() {
    const { readable, writable } = new TransformStream()
    const asked = Promise.withResolvers()
    const { ask } = await connect({
      ports: {
        async fetch(_, init) {
          asked.resolve()
          return new Response(readable.pipeThrough(new TextEncoderStream(), { signal: init.signal }))
        },
      },
    })
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    onTestFinished(() => vi.useRealTimers())
    const reply = ask()
    await asked.promise
    const writer = writable.getWriter()
    async function sendThenWait(text, seconds) {
      await writer.write(text)
      await new Promise(setImmediate)
      await vi.advanceTimersByTimeAsync(seconds * 1000)
    }
    return { reply, sendThenWait }
  }

  const said = 'data: {"choices":[{"delta":{"content":"Hi"}}]}\n\n'

  test('ends a silent stream', async () => {
    const { reply, sendThenWait } = await slowProvider()
    await sendThenWait(said, 301)
    expect(await reply).toMatchObject({
      text: 'Hi',
      problem: { code: 'provider-silent', values: { seconds: 300 } },
    })
  })

  test('counts keep-alive comments as life', async () => {
    const { reply, sendThenWait } = await slowProvider()
    for (let count = 0; count < 5; count++) await sendThenWait(': keep-alive\n\n', 299)
    await sendThenWait(`${said}data: [DONE]\n\n`, 0)
    expect(await reply).toMatchObject({ text: 'Hi', finish: { kind: 'complete' } })
  })

  test('covers the wait for headers', async () => {
    const { server, ask } = await connect({ provider: { idleSeconds: 0.05 } })
    server.reply({ status: 200, hold: new Promise(() => {}) })
    expect((await ask()).problem.code).toBe('provider-silent')
  })
})

test.each(['', '/v1/', '/v1/chat/completions'])(
  'reaches the API from an address ending in "%s"',
  async (ending) => {
    const { server, provider, ask } = await connect()
    provider.baseUrl = new URL(server.baseUrl).host + ending
    expect((await ask()).text).toBe('OK')
  },
)

test('says when a provider has no model list', async () => {
  const { models, provider } = await connect()
  await expect(
    models.list({ ...provider, baseUrl: `${provider.baseUrl}/other` }, signal),
  ).rejects.toMatchObject({
    problem: { code: 'model-list-missing', values: { url: `${provider.baseUrl}/other/models` } },
  })
})

test('finds the local servers that answer', async () => {
  const { models, server: running } = await connect({ models: ['qwen3'] })
  const { server: stopped } = await connect()
  await stopped.close()
  const candidates = [
    { preset: 'ollama', baseUrl: running.baseUrl },
    { preset: 'lmstudio', baseUrl: stopped.baseUrl },
    { preset: 'llamacpp', baseUrl: `${running.baseUrl}/something-else` },
  ]
  expect(await models.findLocal(signal, candidates)).toEqual([{ ...candidates[0], models: ['qwen3'] }])
})
