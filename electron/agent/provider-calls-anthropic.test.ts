import { describe, expect, test } from 'vitest'
import { ADDRESS, ofType, read, TOKEN, withConnector } from '../../e2e/support/provider-run-harness'

const never = new Promise(() => {})
const blocks = (body) => body.messages.flatMap(({ content }) => content)
const types = (items) => items.map((item) => item.type ?? item.role)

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

  test('is reached over a new connection, on which nothing is sent twice, once it may run a tool', async () => {
    const { chat, connections } = await withConnector()
    await chat.say('Again', { text: 'OK' })
    expect(connections).toEqual(['reused', 'new', 'new'])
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
