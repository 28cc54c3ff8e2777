import { explain, ProblemError } from '@shared/problem'
import { describe, expect, test } from 'vitest'
import { connect, tool } from '../../e2e/support/model-harness'

const { signal } = new AbortController()
const error = (message, code) => ({ error: { message, code } })
const key = 'sk-0123456789abcdefghij-tail'

/** The test request is never retried, so it shows a passing failure at once. */
async function problemOf(options, step) {
  const { server, models, provider } = await connect(options)
  if (step) server.reply(step)
  const { problem } = await models.test(provider, 'some-model', signal).then(
    () => ({}),
    (thrown) => thrown,
  )
  for (const language of ['en', 'zh-CN'])
    expect(Object.values(explain(problem, language)).join()).not.toMatch(/\{\w+\}/)
  return { ...problem, baseUrl: server.baseUrl }
}

describe.each([
  ['openai-chat', '/chat/completions'],
  ['openai-responses', '/responses'],
  ['anthropic', '/messages'],
])('%s', (api, path) => {
  test.each([
    ['key-missing', { apiKey: key }],
    ['model-unknown', { models: ['other'] }],
    ['address-wrong', {}, { status: 404, body: '<html>This model page was not found</html>' }],
    ['quota-exhausted', {}, { status: 429, body: error('Sorry', 'insufficient_quota') }],
    ['answer-is-html', {}, { body: '<!doctype html><title>Sign in</title>' }],
    ['answer-is-json', {}, { body: { choices: [{ message: { content: 'rate limit' } }] } }],
    ['stream-malformed', {}, { body: 'Ollama is running' }],
    ['stream-interrupted', {}, { events: [] }],
    [
      'provider-failed',
      {},
      { events: [{ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }] },
    ],
  ])('%s names the final URL', async (code, options, step) => {
    const problem = await problemOf({ api, ...options }, step)
    expect(problem.code).toBe(code)
    expect(explain(problem, 'en').cause).toContain(problem.baseUrl + path)
  })

  test('masks a wrong key that the provider repeats', async () => {
    const problem = await problemOf({ api, apiKey: 'other', provider: { apiKey: key } })
    expect(problem).toMatchObject({
      code: 'key-rejected',
      detail: 'HTTP 401: Incorrect API key provided: ••••tail',
    })
    expect(JSON.stringify(problem)).not.toContain('0123')
  })
})

test.each([
  [400, error('Too long', 'context_length_exceeded'), 'context-overflow'],
  ...[
    'Your input exceeds the context window of this model',
    "This model's maximum context length is 8192 tokens",
    'prompt is too long: 210000 tokens > 200000 maximum',
    'Range of input length should be [1, 30720]',
    'length of prompt_tokens (40000) must be less than max_seq_len (32768)',
    'The input token count (1200000) exceeds the maximum number of tokens allowed',
    'Your request exceeded model token limit: 262144',
    'the request exceeds the available context size',
    'tokens to keep from the initial prompt is greater than the context length',
  ].map((message) => [400, error(message), 'context-overflow']),
  [400, error('Prompt 超长', '1261'), 'context-overflow'],
  [400, [error('API key not valid. Please pass a valid API key.')], 'key-rejected'],
  [402, error('Insufficient Balance'), 'quota-exhausted'],
  [400, error('Your credit balance is too low to access the API'), 'quota-exhausted'],
  [429, error('余额不足或无可用资源包,请充值。', '1113'), 'quota-exhausted'],
  [429, [error('You exceeded your current quota: GenerateRequestsPerMinutePerProject')], 'rate-limited'],
  [400, error('Model Not Exist'), 'model-unknown'],
  [404, error('model "qwen9" not found, try pulling it first'), 'model-unknown'],
  [404, { type: 'error', error: { type: 'not_found_error', message: 'model: claude-9' } }, 'model-unknown'],
  [403, error('Country, region, or territory not supported'), 'access-denied'],
  [529, error('Overloaded'), 'provider-failed'],
  [502, '<html><title>Bad Gateway</title></html>', 'provider-failed'],
])('reads %i %j as %s', async (status, body, code) => {
  expect((await problemOf({ provider: { apiKey: key } }, { status, body })).code).toBe(code)
})

test.each(['openai', 'anthropic', 'gemini', 'siliconflow', 'openrouter', 'vllm'])(
  'finds the sentence in an error body of %s',
  async (imitate) => {
    const problem = await problemOf({ imitate }, () => Promise.reject(new Error('No thanks')))
    expect(problem).toMatchObject({
      code: 'request-refused',
      detail: expect.stringMatching(/^HTTP 400: [\w :]*No thanks$/),
    })
  },
)

test('reads a failed Responses answer', async () => {
  const events = [{ type: 'response.failed', response: error('Too long', 'context_length_exceeded') }]
  expect(await problemOf({ api: 'openai-responses' }, { events })).toMatchObject({
    code: 'context-overflow',
    detail: 'Too long',
  })
})

test('names the count when an unknown provider refuses so many tools', async () => {
  const { ask } = await connect()
  const tools = Array.from({ length: 174 }, (_, index) => tool(`t${index}`))
  expect((await ask({ tools })).problem).toMatchObject({ code: 'too-many-tools', values: { count: 174 } })
})

test('shows LM Studio’s complaint about a wrong path, with secrets in the address masked', async () => {
  const { server, provider, ask } = await connect({
    imitate: 'lmstudio',
    ports: { expand: async (text) => text.replace('${secret:a}', key) },
  })
  provider.baseUrl = `${server.baseUrl}/\${secret:a}?api-key=abcdefgh&v=1`
  expect((await ask()).problem).toMatchObject({
    code: 'address-wrong',
    values: { url: `${server.baseUrl}/••••tail/chat/completions?api-key=••••&v=1` },
    detail: expect.stringContaining('Unexpected endpoint'),
  })
})

test('says at once that nothing is listening', async () => {
  const { server, ask } = await connect()
  await server.close()
  expect(await ask()).toMatchObject({ problem: { code: 'provider-not-listening' }, retries: [] })
})

test.each([
  ['net::ERR_CONNECTION_REFUSED', 'ECONNREFUSED', 'provider-not-listening'],
  ['net::ERR_NAME_NOT_RESOLVED', 'ENOTFOUND', 'provider-host-unknown'],
  ['net::ERR_CERT_AUTHORITY_INVALID', 'DEPTH_ZERO_SELF_SIGNED_CERT', 'provider-certificate'],
  ['net::ERR_CONNECTION_TIMED_OUT', 'ETIMEDOUT', 'provider-unreachable'],
])('reads %s from Chromium and %s from Node', async (chromium, node, code) => {
  const fromNode = new TypeError('fetch failed', { cause: Object.assign(new Error(''), { code: node }) })
  for (const [thrown, words] of [
    [new Error(chromium), chromium],
    [fromNode, node],
  ]) {
    expect(await problemOf({ ports: { fetch: () => Promise.reject(thrown) } })).toMatchObject({
      code,
      detail: expect.stringContaining(words),
    })
  }
})

test.each([
  [{ baseUrl: 'not an address' }, 'address-invalid'],
  [{ apiKey: 'sk-密钥' }, 'header-invalid'],
  [{ headers: { 'X-A': 'one\r\nX-B: two' } }, 'header-invalid'],
])('sends nothing with %j', async (provider, code) => {
  const { server, ask } = await connect({ provider })
  expect((await ask()).problem.code).toBe(code)
  expect(server.requests).toEqual([])
})

test('passes on the problem of a secret that cannot be had', async () => {
  const problem = { code: 'unexpected', detail: 'No keychain' }
  const { ask } = await connect({ ports: { expand: () => Promise.reject(new ProblemError(problem)) } })
  expect((await ask()).problem).toEqual(problem)
})

test('cuts a huge error body short', async () => {
  expect((await problemOf({}, { status: 400, body: 'x'.repeat(5_000_000) })).detail).toHaveLength(1000)
})

test('shows where a redirect that was not followed leads', async () => {
  const ports = { fetch: (url, init) => fetch(url, { ...init, redirect: 'manual' }) }
  expect(await problemOf({ ports }, { status: 301, headers: { location: '/v2' } })).toMatchObject({
    code: 'address-wrong',
    detail: 'HTTP 301, Location: /v2',
  })
})
