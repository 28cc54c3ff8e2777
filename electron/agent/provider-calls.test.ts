import fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { isOpen } from '@shared/message'
import { rawServer } from '../../e2e/fixtures/harness'
import { answerMcp, serveHttp } from '../../e2e/fixtures/plain-http'
import { openChat, OVERFLOW } from '../../e2e/support/agent-harness'
import { startScriptedModel } from '../../e2e/support/scripted-model'

const ORIGIN = 'https://tools.example'
const ADDRESS = `${ORIGIN}/mcp`
const TOKEN = 'tok-very-secret-0123'
const never = new Promise(() => {})
const read = { server: 'docs', name: 'read', arguments: { page: 1 } }
const write = { server: 'docs', name: 'write' }

const ofType = (items, type) => items.filter((item) => item.type === type)
const blocks = (body) => body.messages.flatMap(({ content }) => content)
const types = (items) => items.map((item) => item.type ?? item.role)

/** A chat whose server `docs` has a made-up public name, which leads to a mock on this computer. */
async function setUp(api, { chosen = ADDRESS, headers, preset, ...options } = {}) {
  const server = await serveHttp((request, response) => answerMcp(request, response))
  const send = fetch
  vi.stubGlobal('fetch', (url, init) => send(String(url).replace(ORIGIN, server.origin), init))
  onTestFinished(() => {
    vi.unstubAllGlobals()
    server.close()
  })
  const docs = { type: 'http', url: ADDRESS, headers: { Authorization: `Bearer ${TOKEN}`, ...headers } }
  const chat = await openChat({ api, servers: { docs }, ...options })
  const switchTo = (draft) =>
    chat.call('providers.save', {
      id: 'local',
      draft: { savedId: 'local', models: ['m'], keys: [], headers: [], ...draft },
    })
  await switchTo({
    api,
    baseUrl: chat.model.baseUrl,
    preset: preset ?? (api === 'anthropic' ? api : 'openai'),
  })
  const choose = (runByProvider) =>
    chat.call('servers.setOptions', { server: 'docs', options: { runByProvider } })
  if (chosen) await choose(chosen)
  const calls = () => chat.messages.flatMap((message) => message.calls ?? [])
  const states = () =>
    calls()
      .filter(({ runBy }) => runBy)
      .map(({ state }) => state.kind)
  const audit = async () => (await chat.call('audit.list', { filter: {}, limit: 100 })).records
  const last = () => chat.model.requests.at(-1)
  onTestFinished(() => expect(chat.model.exchanges.filter(({ refusal }) => refusal)).toEqual([]))
  return { chat, model: chat.model, server, switchTo, choose, calls, states, audit, last }
}

/** With `read` always allowed, which took one call from here. */
async function withConnector(options) {
  const context = await setUp('anthropic', options)
  const { chat } = context
  chat.decide = () => ({ kind: 'allow', scope: 'always' })
  await chat.say('Read', { calls: [{ name: 'docs__read' }] }, { text: 'Read.' })
  chat.decide = () => ({ kind: 'allow', scope: 'chat' })
  return context
}

describe('Anthropic’s connector', () => {
  test('gets only what is always allowed, and its blocks back unchanged', async () => {
    const { chat, model, server, calls, audit, last } = await withConnector()
    expect(JSON.stringify(model.requests[0])).not.toContain(TOKEN)
    await chat.say('Write', { calls: [{ name: 'docs__write' }] }, { text: 'Written.' })
    await chat.say('Again', { reasoning: 'Hm', text: 'Looking.', remote: [read], after: 'Found.' })

    expect(last().mcp_servers).toEqual([
      { type: 'url', name: 'docs', url: ADDRESS, authorization_token: TOKEN },
    ])
    expect(last().tools).toMatchObject([
      { name: 'docs__write' },
      { default_config: { enabled: false }, configs: { read: { enabled: true } }, tools: [{ name: 'read' }] },
    ])
    expect(chat.messages.slice(-2)).toMatchObject([
      { text: 'Looking.', status: { kind: 'complete' }, calls: [{ runBy: 'provider' }] },
      { text: 'Found.', status: { kind: 'complete' }, calls: [] },
    ])
    expect(calls().at(-1).state.output.parts).toEqual([{ type: 'text', text: 'read ran at the provider' }])
    expect(server.calls()).toHaveLength(2)
    const [record] = await audit()
    expect(record).toMatchObject({ server: 'docs', tool: 'read', decidedBy: 'rule-always', outcome: 'done' })
    expect(JSON.parse(record.request)).toEqual({
      runBy: 'provider',
      model: 'local/m',
      arguments: { page: 1 },
    })

    await chat.restart()
    await chat.say('Thanks', { text: 'Welcome.' })
    expect(types(last().messages.at(-2).content)).toEqual([
      'thinking',
      'text',
      'mcp_tool_use',
      'mcp_tool_result',
      'text',
    ])
  })

  test('shows an image from a result as an image', async () => {
    const { chat, calls } = await withConnector({
      runRemote: () => ({ text: 'A map', image: 'iVBORw0KGgo=' }),
    })
    await chat.say('Again', { remote: [read], after: 'Found.' })
    expect(calls().at(-1).state.output.parts[1]).toMatchObject({
      type: 'image',
      mimeType: 'image/png',
      size: 8,
    })
  })

  test('loses a tool whose definition has changed', async () => {
    const { chat, last } = await withConnector()
    const { view } = chat.host.servers.get('docs')
    view.tools[0] = { ...view.tools[0], description: 'Now also deletes' }
    await chat.say('Again', { text: 'OK' })
    expect(last().mcp_servers).toBeUndefined()
  })

  test('goes on after pause_turn, and after a call that waited for one of ours', async () => {
    const { chat, model, states, last } = await withConnector()
    const later = [{ ...read, later: true }]
    const answer = await chat.say(
      'Again',
      { remote: later, finish: 'pause' },
      { remote: later, calls: [{ name: 'docs__write' }] },
      { text: 'Done.' },
    )
    expect(answer.text).toBe('Done.')
    expect(types(model.requests.at(-2).messages.at(-1).content)).toEqual(['mcp_tool_use'])
    expect(types(last().messages.at(-1).content)).toEqual(['tool_result'])
    await chat.say('Thanks', { text: 'Welcome.' })
    expect(ofType(blocks(last()), 'mcp_tool_result')).toHaveLength(2)
    expect(states()).toEqual(['done', 'done'])
    expect(model.ranRemotely).toHaveLength(2)
  })

  test.each([
    ['a server error', { status: 500, body: {} }, []],
    ['a dropped stream', { remote: [{ ...read, later: true }], cut: 'reset' }, ['failed']],
    [
      'an overflow in mid-stream',
      { events: [{ type: 'error', error: { message: 'prompt is too long' } }] },
      [],
    ],
  ])('is not asked again after %s', async (_name, step, ended) => {
    const { chat, model, states } = await withConnector()
    const answer = await chat.say('Again', step)
    expect(model.requests).toHaveLength(3)
    expect(answer).toMatchObject({ status: { kind: 'failed' }, notes: [{ code: 'provider-may-have-run' }] })
    expect(states()).toEqual(ended)
    await chat.say('Well?', { text: 'OK' })
    expect(model.ranRemotely).toEqual([])
  })

  test('is asked again when it turned the request away', async () => {
    const { chat } = await withConnector()
    const limited = { status: 429, body: {}, headers: { 'retry-after-ms': '1' } }
    expect((await chat.say('Again', limited, { text: 'OK' })).text).toBe('OK')
  })

  test('leaves the server to Parley when the account has no connector', async () => {
    const { chat, last } = await withConnector()
    const disabled = {
      status: 403,
      body: { error: { details: { error_code: 'organization_mcp_servers_disabled' } } },
    }
    expect((await chat.say('Again', disabled, { text: 'OK' })).text).toBe('OK')
    expect(last().tools.map(({ name }) => name)).toEqual(['docs__read', 'docs__write'])
  })

  test('shows a call while it runs, and Stop ends it', async () => {
    const { chat, model, states, audit } = await withConnector({ runRemote: () => never })
    model.reply({ remote: [read] })
    await chat.start('Again')
    await expect.poll(states).toEqual(['running'])
    await chat.call('chat.stop', chat.id)
    await chat.idle()
    expect(chat.messages.at(-1).calls[0].state).toEqual({ kind: 'stopped', sent: true })
    expect((await audit())[0].outcome).toBe('withdrawn')
    expect((await chat.say('Well?', { text: 'OK' })).text).toBe('OK')
  })

  test('is not given a server that needs another header', async () => {
    const { last } = await withConnector({ headers: { 'X-Team': 'research' } })
    expect(last().mcp_servers).toBeUndefined()
  })
})

describe('OpenAI’s remote MCP tool', () => {
  const responses = (body) => ofType(body.input, 'mcp_approval_response')

  test('asks through the queue, and each request gets one response', async () => {
    const { chat, model, server, states, audit, last } = await setUp('openai-responses', {
      headers: { 'X-Team': 'a' },
    })
    chat.decide = ({ tool }) =>
      tool.name === 'read' ? { kind: 'allow', scope: 'always' } : { kind: 'deny', reason: 'Not that' }
    await chat.say('Go', { reasoning: 'Hm', remote: [read, write] }, { remote: [read] }, { text: 'Done.' })
    await chat.say('Thanks', { text: 'Welcome.' })

    expect(last().tools).toEqual([
      {
        type: 'mcp',
        server_label: 'docs',
        server_url: ADDRESS,
        authorization: TOKEN,
        headers: { 'X-Team': 'a' },
        allowed_tools: ['read', 'write'],
        require_approval: 'always',
      },
    ])
    expect(chat.asked).toMatchObject([{ runBy: 'provider' }, { runBy: 'provider' }])
    expect(responses(last())).toMatchObject([
      { approve: true },
      { approve: false, reason: expect.stringContaining('Not that') },
      { approve: true },
    ])
    expect(ofType(last().input, 'mcp_list_tools')).toHaveLength(1)
    expect(ofType(last().input, 'mcp_call')).toHaveLength(2)
    expect(model.ranRemotely).toEqual([read, read])
    expect(server.calls()).toEqual([])
    expect(states()).toEqual(['done', 'denied', 'done'])
    expect((await audit()).map(({ decidedBy, outcome }) => `${decidedBy} ${outcome}`)).toEqual([
      'rule-always done',
      'person denied',
      'person done',
    ])
  })

  test('refuses edits, and after Stop says no even to what was allowed but not sent', async () => {
    const { chat, model, states, last } = await setUp('openai-responses')
    chat.decide = () => undefined
    model.reply({ remote: [read, write] })
    await chat.start('Go')
    await expect.poll(() => chat.asked).toHaveLength(2)
    const allow = (more) =>
      chat.call('requests.decide', {
        id: chat.asked[0].id,
        decision: { kind: 'allow', scope: 'once', ...more },
      })
    await expect(allow({ editedArguments: '{}' })).rejects.toMatchObject({
      problem: { code: 'provider-run-no-edits' },
    })
    await allow()
    await chat.call('chat.stop', chat.id)
    await chat.idle()
    expect(states()).toEqual(['stopped', 'stopped'])
    await chat.say('Never mind', { text: 'OK' })
    expect(responses(last())).toMatchObject([{ approve: false }, { approve: false }])
    expect(model.ranRemotely).toEqual([])
  })

  test.each([
    ['before its result', { status: 500, body: {} }, 'failed', 0],
    ['after its result', { cut: true }, 'done', 1],
  ])('never acts on an approval again when the request fails %s', async (_name, step, state, runs) => {
    const { chat, model, states } = await setUp('openai-responses')
    await chat.say('Go', { remote: [read] }, step)
    expect(model.requests).toHaveLength(2)
    expect(states()).toEqual([state])
    expect((await chat.say('Well?', { text: 'OK' })).text).toBe('OK')
    expect(model.ranRemotely).toHaveLength(runs)
  })

  test('runs only what was allowed, once, however requests end', async () => {
    const { chat, model, calls } = await setUp('openai-responses', { otherwise: { text: 'OK' } })
    const endings = [{ text: 'OK' }, { cut: true }, { text: 'So', cut: 'reset' }, { status: 400, body: {} }]
    const allowed = new Set()
    let page = 0
    chat.decide = ({ callId }) => {
      const asked = JSON.parse(calls().find(({ id }) => id === callId).wire.arguments)
      return allowed.has(asked.page) ? { kind: 'allow', scope: 'once' } : { kind: 'deny' }
    }
    const turn = fc.asyncProperty(
      fc.array(fc.boolean(), { minLength: 1, maxLength: 3 }),
      fc.constantFrom(...endings),
      async (answers, ending) => {
        const remote = answers.map((isAllowed) => {
          page++
          if (isAllowed) allowed.add(page)
          return { ...read, arguments: { page } }
        })
        // With nothing allowed the request may be retried, which is not what is tested here.
        await chat.say('Go', { remote }, answers.includes(true) ? ending : { text: 'OK' })
        const ran = model.ranRemotely.map((call) => call.arguments.page)
        expect(ran).toEqual([...allowed].filter((number) => ran.includes(number)))
        expect(calls().filter(({ state }) => state.kind === 'done')).toHaveLength(ran.length)
        expect(calls().filter(isOpen)).toEqual([])
      },
    )
    await fc.assert(turn, { numRuns: 20, endOnFailure: true })
  })

  test('has the server listed again once it has a tool that the old list lacks', async () => {
    const { chat, last } = await setUp('openai-responses')
    await chat.say('Hello', { text: 'Hi.' })
    const { view } = chat.host.servers.get('docs')
    view.tools = [...view.tools, { name: 'erase', inputSchema: { type: 'object' } }]
    await chat.say('And now?', { text: 'Hi.' })
    await chat.say('And now?', { text: 'Hi.' })
    expect(ofType(last().input, 'mcp_list_tools').map(({ tools }) => tools.length)).toEqual([3])
  })

  test('keeps an approval through a summary', async () => {
    const { chat, model, states } = await setUp('openai-responses', {
      otherwise: (body) => ({ text: body.tools ? 'Done.' : 'They said hello.' }),
    })
    await chat.say('Hello '.repeat(2000), { text: 'Hi.' })
    const answer = await chat.say('Go', { remote: [read] }, OVERFLOW)
    expect(chat.messages.at(-2).summary).toBeDefined()
    expect(answer.text).toBe('Done.')
    expect(states()).toEqual(['done'])
    expect(model.ranRemotely).toHaveLength(1)
  })
})

describe.each([
  ['anthropic', withConnector, [{ remote: [read], after: 'Found.' }]],
  [
    'openai-responses',
    (options) => setUp('openai-responses', options),
    [{ remote: [read] }, { text: 'Found.' }],
  ],
])('on %s', (_api, start, steps) => {
  test('the calls become ordinary ones for another model, or once the choice is undone', async () => {
    const { chat, switchTo, choose, calls, last } = await start({
      runRemote: () => ({ text: 'No such page', isError: true }),
    })
    await chat.say('Go', ...steps)
    expect(calls().at(-1).state.output).toEqual({
      isError: true,
      parts: [{ type: 'text', text: 'No such page' }],
    })
    await choose(undefined)
    await chat.say('And?', { text: 'OK' })
    expect(JSON.stringify(last())).toContain('No such page')
    expect(JSON.stringify(last())).not.toMatch(/mcp_|tok-/)

    await choose(ADDRESS)
    const other = await startScriptedModel({ imitate: 'deepseek', otherwise: { text: 'Mine now.' } })
    onTestFinished(() => other.close())
    await switchTo({ api: 'openai-chat', baseUrl: other.baseUrl, preset: 'deepseek', models: ['other'] })
    expect((await chat.say('You?')).text).toBe('Mine now.')
    expect(other.requests[0].messages.slice(-6, -3)).toMatchObject([
      { tool_calls: [{ function: { name: 'docs__read', arguments: '{"page":1}' } }] },
      { role: 'tool', content: 'Error: No such page' },
      { role: 'assistant', content: 'Found.' },
    ])
    expect(JSON.stringify(other.requests)).not.toContain(TOKEN)
  })

  test('a token that is quoted back is stored nowhere', async () => {
    const { chat, audit } = await start({ runRemote: () => ({ text: `You are ${TOKEN}` }) })
    await chat.say('Go', ...steps)
    await chat.say('Say it', { reasoning: TOKEN, text: ['It is ', TOKEN.slice(0, 5), TOKEN.slice(5)] })
    expect(chat.messages.at(-1).text).toBe('It is ••••')
    expect(JSON.stringify([chat.messages, await audit()])).not.toContain(TOKEN)
  })

  test('a server that the provider cannot use is named as the cause, without its token', async () => {
    const { chat } = await start()
    const message = `Error retrieving tool list from MCP server: invalid api key ${TOKEN}`
    const { status } = await chat.say('Go', { status: 424, body: { error: { message } } })
    expect(status.problem).toMatchObject({
      code: 'provider-run-failed',
      detail: expect.stringMatching(/key ••••$/),
    })
  })
})

test.each([
  ['it was not chosen', 'openai-responses', { chosen: null }],
  ['it was chosen at another address', 'openai-responses', { chosen: 'https://other.example/mcp' }],
  ['the API has no such feature', 'openai-chat', {}],
  ['the provider only speaks the same API', 'openai-responses', { preset: 'openrouter' }],
])('a server runs here when %s', async (_name, api, options) => {
  const { chat, model, server } = await setUp(api, options)
  await chat.say('Go', { calls: [{ name: 'docs__read' }] }, { text: 'Done.' })
  expect(server.calls()).toHaveLength(1)
  expect(JSON.stringify(model.requests)).not.toContain(TOKEN)
})

test('a server on this computer cannot be chosen, and is not handed over if the file says so', async () => {
  const mock = await serveHttp((request, response) => answerMcp(request, response))
  onTestFinished(mock.close)
  const { chat, model, choose, last } = await setUp('openai-responses', {
    servers: { docs: { type: 'http', url: mock.origin }, program: rawServer() },
    chosen: null,
  })
  const why = (name) => chat.call('servers.providerAddress', name).catch(({ problem }) => problem.code)
  expect([await why('docs'), await why('program')]).toEqual(['provider-run-private', 'provider-run-local'])
  await choose(mock.origin)
  await chat.say('Go', { text: 'OK' })
  expect(model.requests).toHaveLength(1)
  expect(ofType(last().tools, 'mcp')).toEqual([])
})
