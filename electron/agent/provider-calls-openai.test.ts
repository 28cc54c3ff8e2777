import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { isOpen } from '@shared/message'
import { OVERFLOW } from '../../e2e/support/agent-harness'
import { ADDRESS, ofType, read, setUp, TOKEN } from '../../e2e/support/provider-run-harness'

const write = { server: 'docs', name: 'write' }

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

  test('gets an approval over a new connection, on which nothing is sent twice', async () => {
    const { chat, connections } = await setUp('openai-responses')
    await chat.say('Go', { remote: [read] }, { text: 'Done.' })
    await chat.say('Thanks', { text: 'Welcome.' })
    expect(connections).toEqual(['reused', 'new', 'reused'])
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
