import { describe, expect, onTestFinished, test } from 'vitest'
import { rawServer } from '../../e2e/fixtures/harness'
import { answerMcp, serveHttp } from '../../e2e/fixtures/plain-http'
import { ADDRESS, ofType, read, setUp, TOKEN, withConnector } from '../../e2e/support/provider-run-harness'
import { startScriptedModel } from '../../e2e/support/scripted-model'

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
