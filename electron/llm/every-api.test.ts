import { describe, expect, test, vi, onTestFinished } from 'vitest'
import { answered, assistant, connect, image, text, tool, user } from '../../e2e/support/model-harness'

const never = new Promise(() => {})
const tools = [tool('weather'), tool('clock')]
const withoutCacheMarks = (value) =>
  JSON.parse(JSON.stringify(value, (key, item) => (key === 'cache_control' ? undefined : item)))

describe.each(['openai-chat', 'openai-responses', 'anthropic'])('%s', (api) => {
  test('streams reasoning and text, and reports usage', async () => {
    const { server, ask } = await connect({ api })
    server.reply({
      reasoning: 'Hmm.',
      text: ['你好', ', world'],
      usage: { input: 100, output: 7, cached: 60 },
    })
    expect(await ask()).toMatchObject({
      finish: { kind: 'complete' },
      reasoning: 'Hmm.',
      text: '你好, world',
      usage: { input: 100, output: 7, cached: 60 },
    })
  })

  test('carries parallel calls and their results into the next request', async () => {
    const { server, ask } = await connect({ api })
    server.reply({
      reasoning: 'Two things.',
      calls: [
        { name: /wea/, arguments: { city: '北京' } },
        { name: 'clock', arguments: '' },
      ],
    })
    const first = await ask({ tools })
    expect(first.calls).toMatchObject([
      { name: 'weather', arguments: '{"city":"北京"}' },
      { name: 'clock', arguments: '{}' },
    ])
    expect(await ask({ tools, turns: [user('Hello'), first.turn] })).toMatchObject({
      text: 'OK',
      retries: [],
    })
    expect(JSON.stringify(server.requests[1]).match(/sunny/g)).toHaveLength(2)
  })

  test('returns reasoning only to the model that made it', async () => {
    const { server, ask } = await connect({ api })
    server.reply({ reasoning: 'Private thought.', calls: [{ name: 'clock' }] })
    const { turn } = await ask({ tools })
    await ask({ tools, turns: [user('Hello'), turn] })
    await ask({ tools, turns: [user('Hello'), { ...turn, model: 'other/some-model' }] })
    expect(JSON.stringify(server.requests[1])).toContain('Private thought.')
    expect(JSON.stringify(server.requests[2])).not.toMatch(/Private thought|signature|encrypted/)
  })

  test('takes history from any other model: odd ids, broken calls, empty turns, tools now gone', async () => {
    const { ask } = await connect({ api })
    const turns = [
      user('Hello'),
      assistant({
        calls: [
          answered({ id: 'functions.weather:0' }),
          answered({ id: 'x'.repeat(80), arguments: '{"city":"Par' }),
        ],
      }),
      assistant({ text: ' ', calls: [answered({ id: 'same', name: 'made up.name' }, [])] }),
      assistant({ calls: [answered({ id: 'same' }, [text('')])] }),
      assistant({ reasoning: 'Stopped while thinking.' }),
      { role: 'user', content: [text(''), text('Again')] },
    ]
    expect(await ask({ turns, toolChoice: 'none' })).toMatchObject({
      finish: { kind: 'complete' },
      retries: [],
    })
  })

  test('leaves cut-off arguments as they are', async () => {
    const { server, ask } = await connect({ api })
    server.reply(
      { calls: [{ name: 'weather', arguments: '{"path":"/ho' }], finish: 'length' },
      { calls: [{ name: 'weather', arguments: '' }], finish: 'length' },
    )
    expect(await ask({ tools })).toMatchObject({
      finish: { kind: 'length' },
      calls: [{ arguments: '{"path":"/ho' }],
    })
    expect((await ask({ tools })).calls).toMatchObject([{ arguments: '' }])
  })

  test('shows a tool’s image to a vision model as an image', async () => {
    const { server, ask } = await connect({ api })
    const turns = [user('Look'), assistant({ calls: [answered({}, [image]), answered({ id: 'call_b' })] })]
    expect((await ask({ tools, turns })).finish.kind).toBe('complete')
    const fields = [...JSON.stringify(server.requests[0]).matchAll(/"(\w+)":"[^"]*iVBORw0KGgo=/g)].map(
      (match) => match[1],
    )
    expect(fields).toEqual([
      { 'openai-chat': 'url', 'openai-responses': 'image_url', anthropic: 'data' }[api],
    ])
  })

  test.each([
    ['an image, without vision', image, { vision: false }],
    ['an image format that providers refuse', { ...image, mimeType: 'image/svg+xml' }, {}],
    ['audio', { ...image, type: 'audio', mimeType: 'audio/wav' }, {}],
  ])('says that it omitted %s', async (_, part, settings) => {
    const { server, ask } = await connect({ api, provider: { modelSettings: { 'some-model': settings } } })
    await ask({ tools, turns: [user('Look'), assistant({ calls: [answered({}, [part])] })] })
    expect(JSON.stringify(server.requests[0])).toContain('was omitted')
    expect(JSON.stringify(server.requests[0])).not.toContain(image.data)
  })

  test('only appends to the previous request', async () => {
    const { server, ask } = await connect({ api })
    server.reply({ reasoning: 'Hmm.', calls: [{ name: 'clock' }] })
    const turns = [
      user('Hello'),
      assistant({ calls: [answered({ id: 'foreign:0' })] }),
      assistant({ text: 'Hi' }),
      user('Time?'),
    ]
    const { turn } = await ask({ system: 'Be brief.', tools, turns })
    await ask({ system: 'Be brief.', tools, turns: [...turns, turn] })
    const [before, after] = server.requests.map(withoutCacheMarks)
    const field = before.input ? 'input' : 'messages'
    expect(JSON.stringify({ ...after, [field]: after[field].slice(0, before[field].length) })).toBe(
      JSON.stringify(before),
    )
  })

  test('sends the token limit, and no sampling parameter unasked', async () => {
    const { server, ask } = await connect({ api })
    await ask({ maxTokens: 50 })
    expect(server.requests[0].max_tokens ?? server.requests[0].max_output_tokens).toBe(50)
    expect(Object.keys(server.requests[0]).join()).not.toMatch(/temperature|top_p|tools|stop/)
  })

  test('says when the token limit ended the answer', async () => {
    const { server, ask } = await connect({ api })
    server.reply({ text: 'Cut', finish: 'length' })
    expect(await ask({ maxTokens: 50 })).toMatchObject({ text: 'Cut', finish: { kind: 'length' } })
  })

  test('ends at a stop sequence that the provider ran past, and hangs up', async () => {
    const { server, ask } = await connect({ api })
    server.reply({ text: ['one EN', 'D two'], hold: never })
    expect(await ask({ stopSequences: ['\n', 'a', 'b', 'c', 'd', 'END'] })).toMatchObject({
      finish: { kind: 'stop-sequence' },
      text: 'one ',
    })
    await expect.poll(() => server.exchanges[0].aborted).toBe(true)
  })

  test('stops mid-answer and hangs up', async () => {
    const { server, ask } = await connect({ api })
    server.reply({ text: 'So far', hold: never })
    expect(await ask({}, (_, stop) => stop())).toMatchObject({
      finish: { kind: 'stopped' },
      text: 'So far',
      calls: [],
    })
    await expect.poll(() => server.exchanges[0].aborted).toBe(true)
  })

  test.each([true, 'reset'])('keeps the text and no call when the stream is cut (%s)', async (cut) => {
    const { server, ask } = await connect({ api })
    server.reply({ text: 'So far <', calls: [{ name: 'clock' }], cut })
    expect(await ask({ tools })).toMatchObject({
      problem: { code: 'stream-interrupted' },
      text: 'So far <',
      calls: [],
      retries: [],
    })
  })

  test('takes nothing from the SDKs’ environment variables, and works without a key', async () => {
    onTestFinished(() => vi.unstubAllEnvs())
    for (const name of [
      'OPENAI_API_KEY',
      'OPENAI_ORG_ID',
      'OPENAI_BASE_URL',
      'ANTHROPIC_API_KEY',
      'ANTHROPIC_AUTH_TOKEN',
      'ANTHROPIC_BASE_URL',
    ])
      vi.stubEnv(name, 'leaked')
    for (const name of ['OPENAI_CUSTOM_HEADERS', 'ANTHROPIC_CUSTOM_HEADERS'])
      vi.stubEnv(name, 'x-extra: leaked')
    const { server, ask } = await connect({ api })
    expect((await ask()).text).toBe('OK')
    expect(JSON.stringify(server.exchanges[0].headers)).not.toMatch(/leaked|authorization|stainless/)
  })

  test('sends the expanded key and custom headers', async () => {
    const { server, ask } = await connect({
      api,
      apiKey: 'stored',
      provider: { apiKey: '${secret:a}\n', headers: { 'X-Team': 'team-${secret:a}' } },
      ports: { expand: async (value) => value.replace('${secret:a}', 'stored') },
    })
    expect((await ask()).text).toBe('OK')
    expect(server.exchanges[0].headers['x-team']).toBe('team-stored')
  })

  test('lists models and tests one', async () => {
    const { models, provider } = await connect({ api, models: ['b', 'a'] })
    const { signal } = new AbortController()
    expect(await models.list(provider, signal)).toEqual(['a', 'b'])
    await expect(models.test(provider, 'a', signal)).resolves.toBeUndefined()
    await expect(models.test(provider, 'c', signal)).rejects.toMatchObject({
      problem: { code: 'model-unknown', values: { model: 'c' } },
    })
  })

  test('uses tools through the prompt when the model has no function calling', async () => {
    const { server, ask } = await connect({
      api,
      provider: { modelSettings: { 'some-model': { tools: 'prompted' } } },
    })
    server.reply({
      text: ['Let me see.<tool_', 'call>{"name":"weather","arguments":{"city":"Oslo"}}</tool_call>'],
    })
    const first = await ask({ tools })
    expect(first).toMatchObject({
      text: 'Let me see.',
      calls: [{ name: 'weather', arguments: '{"city":"Oslo"}' }],
    })
    expect((await ask({ tools, turns: [user('Hello'), first.turn] })).text).toBe('OK')
    expect(server.requests[1].tools).toBeUndefined()
    expect(JSON.stringify(server.requests[1])).toMatch(/Runs weather.*Oslo.*<tool_result.*sunny/)
  })
})
