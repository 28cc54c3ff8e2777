import { presets } from '@shared/presets'
import { describe, expect, test } from 'vitest'
import { answered, assistant, connect, image, tool, user } from '../../e2e/support/model-harness'

const tools = [tool('weather')]
const foreign = [
  user('Hello'),
  assistant({ calls: [answered()], model: 'other/model' }),
  assistant({ text: 'Sunny' }),
  user('More'),
]
const accepted = { finish: { kind: 'complete' }, retries: [] }
const settings = (model, values) => ({ model, provider: { modelSettings: { [model]: values } } })

const awkward = tool('search', {
  $schema: 'http://json-schema.org/draft-07/schema#',
  anyOf: [{ required: ['text'] }, { properties: { list: { type: 'array', maxItems: 5000 } } }],
  additionalProperties: false,
  properties: {
    text: { type: ['string', 'null'], pattern: '\\d+', maxLength: 100_000 },
    level: { enum: [1, 2] },
    kind: { const: 'a' },
    anything: {},
    'filter[名称]': { type: 'string', anyOf: [{ minLength: 1 }, { format: 'uri' }] },
    tree: { $ref: '#/$defs/node', description: 'A tree' },
  },
  $defs: { node: { description: 'A node', properties: { next: { $ref: '#/$defs/node' } } } },
})

const usualModels = {
  openai: 'gpt-5.5',
  azure: 'o3',
  anthropic: 'claude-opus-5-5',
  gemini: 'gemini-3-flash',
  moonshot: 'kimi-k2.6',
  siliconflow: 'Pro/moonshotai/Kimi-K2.6',
}

test.each(presets)(
  '$id accepts an awkward schema, foreign history and every parameter at the first try',
  async ({ id, api }) => {
    const { server, ask } = await connect({ imitate: id, api, model: usualModels[id] })
    const request = {
      system: 'Be brief.',
      tools: [awkward],
      maxTokens: 5,
      temperature: 1.5,
      stopSequences: ['END'],
      toolChoice: 'required',
    }
    server.reply({ reasoning: '', calls: [{ name: /search/ }, { name: /search/ }] })
    const first = await ask({ ...request, turns: foreign })
    expect(first).toMatchObject({ ...accepted, calls: [{ name: 'search' }, { name: 'search' }] })
    expect(await ask({ ...request, turns: [...foreign, first.turn] })).toMatchObject(accepted)
  },
)

test.each(['openai', 'gemini', 'moonshot', 'llamacpp'])(
  '%s would refuse that schema as it is',
  async (imitate) => {
    const { server } = await connect({ imitate })
    const body = {
      model: 'm',
      messages: [{ role: 'user', content: 'Hi' }],
      tools: [{ function: { name: 'a', parameters: awkward.inputSchema } }],
    }
    const response = await fetch(`${server.baseUrl}/chat/completions`, {
      method: 'POST',
      body: JSON.stringify(body),
    })
    expect(response.status).toBe(400)
    expect(server.exchanges[0].refusal).toContain('Invalid schema')
  },
)

test.each([
  ['deepseek', 'deepseek-v4-pro'],
  ['moonshot', 'kimi-k2.6'],
  ['gemini', 'gemini-3-pro'],
  ['zhipu', 'glm-5'],
  ['llamacpp', 'qwen3'],
  ['openai', 'o3'],
])('knows %s without a preset, by the address and the model %s', async (imitate, model) => {
  const { ask } = await connect({ imitate, model, provider: { preset: undefined } })
  expect(await ask({ tools: [awkward], turns: foreign, temperature: 1.5, maxTokens: 20 })).toMatchObject(
    accepted,
  )
})

test('returns Gemini its own signature, and marks other models’ calls as unsigned', async () => {
  const { server, ask } = await connect({ imitate: 'gemini' })
  server.reply({ calls: [{ name: 'weather' }] })
  const { turn, calls } = await ask({ tools })
  await ask({ tools, turns: [...foreign, turn] })
  expect(
    server.requests[1].messages
      .flatMap((message) => message.tool_calls ?? [])
      .map((call) => call.extra_content),
  ).toEqual([{ google: { thought_signature: 'skip_thought_signature_validator' } }, calls[0].opaque])
})

test.each(['gpt-5.4', 'gpt-5.6-sol', 'gpt-6-astra', 'gpt-6.1-sol'])(
  'offers %s its tools through Responses',
  async (model) => {
    const { server, ask } = await connect({
      imitate: 'openai',
      ...settings(model, { reasoningEffort: 'high' }),
    })
    expect(await ask({ tools })).toMatchObject(accepted)
    expect(server.requests[0]).toMatchObject({
      store: false,
      reasoning: { effort: 'high' },
      tools: [{ strict: false }],
    })
  },
)

test.each([
  ['openai', 'low', { reasoning_effort: 'low' }],
  ['openrouter', 'high', { reasoning: { effort: 'high' } }],
  ['qwen', 'none', { enable_thinking: false }],
  ['deepseek', 'high', { thinking: { type: 'enabled' } }],
])('asks %s for effort %s in its own words', async (imitate, reasoningEffort, expected) => {
  const { server, ask } = await connect({ imitate, ...settings('m', { reasoningEffort }) })
  await ask()
  expect(server.requests[0]).toMatchObject(expected)
})

test('counts tools before sending, and drops none', async () => {
  const { server, ask } = await connect({ imitate: 'deepseek' })
  const many = Array.from({ length: 129 }, (_, index) => tool(`t${index}`))
  expect((await ask({ tools: many })).problem).toMatchObject({
    code: 'too-many-tools',
    values: { count: 129, url: `${server.baseUrl}/chat/completions` },
  })
  expect(server.requests).toEqual([])
  expect(await ask({ tools: many.slice(1) })).toMatchObject(accepted)
})

test.each([
  ['English', { turns: [user('word '.repeat(10_000))] }],
  ['Chinese', { turns: [user('天气'.repeat(6000))] }],
  ['tools', { tools: [{ ...tool('a'), description: 'word '.repeat(10_000) }] }],
])('warns when Ollama read far less than was sent: %s', async (_name, request) => {
  const { server, ask } = await connect({ imitate: 'ollama' })
  server.reply(
    { text: 'OK', usage: { input: 4096, output: 1 } },
    { text: 'OK', usage: { input: 10_000, output: 1 } },
  )
  expect((await ask(request)).warning).toEqual({ code: 'context-truncated', values: { tokens: 4096 } })
  expect((await ask(request)).warning).toBeUndefined()
})

describe('Claude', () => {
  test.each([
    ['claude-haiku-4-5', 'high', 'enabled'],
    ['claude-haiku-4-5', 'none', 'disabled'],
    ['claude-opus-4-7', 'high', 'adaptive'],
    ['claude-opus-4-7', undefined, undefined],
    ['claude-sonnet-5-5', 'none', 'adaptive'],
    ['claude-fable-5-1', 'minimal', 'adaptive'],
  ])('%s at effort %s gets thinking %s', async (model, reasoningEffort, type) => {
    const { server, ask } = await connect({ imitate: 'anthropic', ...settings(model, { reasoningEffort }) })
    expect(await ask()).toMatchObject(accepted)
    expect(server.requests[0].thinking?.type).toBe(type)
    expect(await ask({ maxTokens: 100, turns: [user('Hello'), assistant({ text: 'Begun' })] })).toMatchObject(
      accepted,
    )
  })

  test('has tools, system prompt and history marked for its cache', async () => {
    const { server, ask } = await connect({ imitate: 'anthropic' })
    await ask({ system: 'Be brief.', tools })
    const marked = [{ cache_control: { type: 'ephemeral' } }]
    expect(server.requests[0]).toMatchObject({
      tools: marked,
      system: marked,
      messages: [{ content: marked }],
    })
  })

  test('goes on after the tools change under its thinking', async () => {
    const { server, ask } = await connect({ imitate: 'anthropic', model: 'claude-fable-5-1' })
    server.reply({ reasoning: 'Hmm', text: 'Hi' })
    const turns = [user('Hello'), (await ask()).turn, user('More')]
    expect(await ask({ turns, tools })).toMatchObject({ text: 'OK', retries: [{ delay: 0 }] })
    expect(await ask({ turns, tools })).toMatchObject(accepted)
  })

  const block = (index, content_block) => ({ type: 'content_block_start', index, content_block })

  test('gets empty and redacted thinking back in place, from a stream without event names or an end', async () => {
    const { server, ask } = await connect({ imitate: 'anthropic' })
    const blocks = [
      { type: 'thinking', thinking: '', signature: 'sig' },
      { type: 'text', text: 'Hi' },
      { type: 'redacted_thinking', data: 'abc' },
      { type: 'tool_use', id: 'toolu_1', name: 'weather', input: { city: 'Oslo' } },
    ]
    const events = [...blocks.map((item, index) => block(index, item)), { type: 'message_stop' }]
    server.reply({
      events: events.map((event) => `data: ${JSON.stringify(event)}\n\n`),
      hold: new Promise(() => {}),
    })
    const { turn } = await ask({ tools })
    await ask({ tools, turns: [user('Hello'), turn] })
    expect(server.requests[1].messages[1].content).toEqual(blocks)
  })

  test.each([
    ['stop_sequence', { kind: 'stop-sequence' }],
    ['model_context_window_exceeded', { problem: { code: 'context-overflow' } }],
    ['refusal', { problem: { code: 'content-filtered' } }],
  ])('ends with %s', async (stop_reason, finish) => {
    const { server, ask } = await connect({ imitate: 'anthropic' })
    server.reply({
      events: [block(0, { type: 'text', text: 'Hi' }), { type: 'message_delta', delta: { stop_reason } }],
    })
    expect(await ask()).toMatchObject({ text: 'Hi', finish })
  })
})

describe('a quirk that shows only in a refusal', () => {
  const picture = [{ role: 'user', content: [image] }]

  test.each([
    ['deepseek', 'alias', { tools, turns: foreign }],
    ['deepseek', 'alias', { turns: picture }],
    ['gemini', 'alias', { tools: [awkward], turns: foreign }],
    ['openai', 'gpt-6-astra', { tools }],
    ['vllm', 'alias', { tools }],
  ])('is corrected visibly, and remembered: %s %s %#', async (imitate, model, request) => {
    const { ask } = await connect({ imitate, model, provider: { preset: undefined } })
    const first = await ask(request)
    expect(first.text).toBe('OK')
    expect(first.retries).not.toEqual([])
    expect(await ask(request)).toMatchObject(accepted)
  })

  test.each([
    ["'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.", 'max_tokens'],
    ["'temperature' does not support 0.5 with this model.", 'temperature'],
    ["Unsupported parameter: 'stop'", 'stop'],
    ['Unrecognized request argument: stream_options', 'stream_options'],
    ['this model does not support this tool_choice', 'tool_choice'],
  ])('drops what is named in "%s"', async (message, field) => {
    const { ask } = await connect({
      otherwise: (body) => (field in body ? { status: 400, body: { error: { message } } } : { text: 'OK' }),
    })
    const request = { tools, toolChoice: 'required', maxTokens: 20, temperature: 0.5, stopSequences: ['END'] }
    expect(await ask(request)).toMatchObject({ text: 'OK', retries: [{ delay: 0 }] })
  })

  test('is tried once', async () => {
    const { server, ask } = await connect({ otherwise: { status: 400, body: { error: 'bad temperature' } } })
    expect((await ask({ temperature: 1 })).problem.code).toBe('request-refused')
    expect(server.requests).toHaveLength(2)
  })

  test('warns that an image was left out', async () => {
    const { ask } = await connect({ imitate: 'deepseek' })
    expect((await ask({ turns: picture })).warning.code).toBe('images-omitted')
  })

  test.each([
    ['vllm', { tools: 'native' }, 'tools-unsupported'],
    ['deepseek', { vision: true }, 'images-unsupported'],
  ])('never overrules the user’s setting: %s', async (imitate, values, code) => {
    const { ask } = await connect({ imitate, ...settings('m', values) })
    expect(await ask({ tools, turns: picture })).toMatchObject({ problem: { code }, retries: [] })
  })
})

test.each([
  [['a', ' b', ' c'], 3, 'a b c', 'complete'],
  [['extraordinarily'], 2, 'extraordinarily', 'complete'],
  [['a', ' b', ' c', ' d', ' e'], 5, 'a b c', 'length'],
  [['一二三四五六', '七八九十😀😀'], 12, '一二三', 'length'],
])(
  'Responses lets no more than a limit under its minimum through: %j',
  async (pieces, output, words, kind) => {
    const { server, ask } = await connect({ api: 'openai-responses' })
    server.reply({ text: pieces, usage: { input: 1, output } })
    expect(await ask({ maxTokens: 3 })).toMatchObject({ text: words, finish: { kind } })
    expect(server.requests[0].max_output_tokens).toBe(16)
  },
)

test.each([
  ['openai-chat', 'gpt-4o', 0.9],
  ['openai-responses', 'gpt-4o', 0.9],
  ['openai-chat', 'gpt-5', undefined],
  ['openai-responses', 'gpt-5', undefined],
  ['anthropic', 'claude-sonnet-4-5', undefined],
])('top_p goes where temperature does: %s, %s', async (api, model, sent) => {
  const { ask, server } = await connect({ api, model })
  expect((await ask({ temperature: 0.9, topP: 0.9 })).text).toBe('OK')
  expect(server.requests.map((body) => [body.temperature, body.top_p])).toEqual([[sent, sent]])
})

test.each([
  [{ api: 'openai-chat' }, 'Hm'],
  [{ api: 'openai-responses' }, 'Hm'],
  [{ api: 'anthropic' }, 'Hm'],
  [{ api: 'openai-responses', imitate: 'openai' }, ''],
  [{ imitate: 'anthropic' }, ''],
])('think tags hold reasoning wherever an open model may be served: %o', async (options, reasoning) => {
  const { server, ask } = await connect(options)
  const written = '<think>Hm</think>Yes'
  server.reply({ text: written })
  expect(await ask()).toMatchObject({ reasoning, text: reasoning ? 'Yes' : written })
})
