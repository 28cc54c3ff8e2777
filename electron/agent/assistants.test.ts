import { expect, test } from 'vitest'
import { rawServer } from '../../e2e/fixtures/harness'
import { manyTools, returning } from '../../e2e/fixtures/many-tools'
import { isSummaryRequest, lastResult, openChat, toolNames } from '../../e2e/support/agent-harness'
import { approvingWhileOffered, offeringOnly } from './offer'

const DONE = { text: 'Done' }
const POET = {
  id: 'poet',
  name: 'Poet',
  systemPrompt: 'Answer in verse.',
  model: 'local/bard',
  temperature: 0,
  topP: 0.9,
  maxTokens: 300,
  servers: ['a'],
  offTools: { a: ['gated'] },
}

async function withPoet(options, changes = {}) {
  const chat = await openChat({ otherwise: DONE, ...options })
  await chat.call('assistants.save', { ...POET, ...changes })
  await chat.call('chat.new', { assistantId: 'poet' })
  return chat
}

async function nextRequest(chat) {
  await chat.say('Go')
  const { messages, model, temperature, top_p, max_tokens, max_completion_tokens, tools } =
    chat.model.requests.at(-1)
  const system = messages[0].role === 'user' ? undefined : messages[0].content
  return {
    system,
    model,
    temperature,
    top_p,
    limit: max_tokens ?? max_completion_tokens,
    tools: toolNames({ tools }),
  }
}

test('a chat follows its assistant, overrides and resets each value, and outlives it', async () => {
  const chat = await withPoet({ servers: { a: rawServer(), constructor: manyTools(1) } })
  const poets = {
    system: POET.systemPrompt,
    model: 'bard',
    temperature: 0,
    top_p: 0.9,
    limit: 300,
    tools: ['a__script'],
  }
  expect(await nextRequest(chat)).toEqual(poets)

  const own = {
    systemPrompt: '',
    model: 'local/m',
    temperature: 1,
    topP: 0.5,
    maxTokens: 9,
    servers: ['a', 'constructor'],
    offTools: {},
  }
  await chat.call('chat.update', { id: chat.id, ...own })
  expect(await nextRequest(chat)).toEqual({
    ...{ model: 'm', temperature: 1, top_p: 0.5, limit: 9 },
    tools: ['a__gated', 'a__script', 'constructor__script'],
  })
  await chat.call('chat.update', {
    id: chat.id,
    ...Object.fromEntries(Object.keys(own).map((key) => [key, undefined])),
  })
  expect(await nextRequest(chat)).toEqual(poets)

  const chatId = chat.id
  await chat.call('chat.discard', chatId)
  await chat.call('assistants.remove', 'poet')
  await chat.call('chat.takeBack', chatId)
  await chat.restart()
  expect(await nextRequest(chat)).toEqual({
    model: 'm',
    tools: ['a__gated', 'a__script', 'constructor__script'],
  })
  await chat.call('chat.open', chatId)
  expect(await nextRequest(chat)).toEqual(poets)
})

test.each([{ temperature: 2.1 }, { topP: -1 }, { maxTokens: 1.5 }, { name: ' ' }])(
  '%o is refused',
  async (fault) => {
    const chat = await openChat()
    await expect(chat.call('assistants.save', { ...POET, ...fault })).rejects.toMatchObject({
      problem: { code: 'input-invalid' },
    })
  },
)

test('a tool that is off runs by no name, and not even once consent is given', async () => {
  const chat = await withPoet({ servers: { a: rawServer(), b: rawServer() } })
  const calls = [
    { name: 'a__gated' },
    { name: 'gated' },
    { name: 'b__script', arguments: returning('ran') },
    { name: 'call_tool', arguments: { server: 'a', tool: 'gated' } },
  ]
  await chat.say('Go', { calls })
  expect(chat.messages[1].calls.map(({ state }) => state.kind)).toEqual(calls.map(() => 'failed'))
  expect(chat.asked).toEqual([])

  chat.decide = () => undefined
  chat.model.reply({ calls: [{ name: 'a__script', arguments: returning('ran') }] })
  await chat.start('Again')
  await expect.poll(() => chat.asked).toHaveLength(1)
  await chat.call('assistants.save', { ...POET, offTools: { a: ['script'] } })
  await chat.call('requests.decide', { id: chat.asked[0].id, decision: { kind: 'allow', scope: 'once' } })
  await chat.idle()
  expect(chat.messages.at(-2).calls[0].state).toMatchObject({
    kind: 'failed',
    problem: { code: 'tool-gone' },
  })
})

test('an app in the chat cannot run a tool that is off, and a person can', async () => {
  const chat = await withPoet({ servers: { a: rawServer() } }, { offTools: { a: ['script'] } })
  const job = {
    server: 'a',
    tool: 'script',
    arguments: JSON.stringify(returning('ran')),
    signal: new AbortController().signal,
  }
  const run = (callId, from) => chat.host.runTool({ ...job, callId, from })
  expect(await run('first', { chatId: chat.id, appOf: 'call' })).toMatchObject({
    problem: { code: 'tool-gone' },
  })
  expect(await run('second', { person: 'person' })).toMatchObject({ kind: 'done' })
})

test('a provider that runs a server itself is not told of tools that are off', async () => {
  const server = (name, ...tools) => ({ name, tools: tools.map((tool) => ({ name: tool })) })
  const stream = offeringOnly(
    async ({ remote }) => remote?.servers,
    () => ({ ...POET, offServers: [] }),
  )
  const offered = (...servers) => stream({ remote: { servers } })
  expect(await offered(server('a', 'gated', 'script'), server('b', 'script'))).toEqual([
    server('a', 'script'),
  ])
  expect(await offered(server('a', 'gated'))).toBeUndefined()
})

test("a provider's call to a tool that is off is refused, whatever the person answered", async () => {
  const allowing = { approve: async () => ({ record: { end: (outcome) => outcome } }) }
  const { approve } = approvingWhileOffered(allowing, () => ({ ...POET, offServers: [] }))
  expect((await approve({ server: 'a', tool: 'script' })).refusal).toBeUndefined()
  expect((await approve({ server: 'a', tool: 'gated' })).refusal).toMatchObject({
    problem: { code: 'tool-gone' },
  })
})

test('the system prompt counts in the meter, before and after the provider has counted', async () => {
  const chat = await withPoet({ otherwise: { ...DONE, usage: { input: 2000, output: 10 } } })
  const tokensWith = async (systemPrompt) => {
    await chat.call('chat.update', { id: chat.id, systemPrompt })
    return (await chat.call('chat.context', chat.id)).tokens
  }
  const long = 'word '.repeat(1000)
  expect(await tokensWith('')).toBe(0)
  const share = await tokensWith(long)
  expect(share).toBeGreaterThan(900)
  await chat.say('Go')
  expect([await tokensWith(long), await tokensWith('')]).toEqual([2010, 2010 - share])
})

test("neither a server's sampling request nor a summary gets the system prompt or the parameters", async () => {
  const chat = await withPoet({ servers: { a: rawServer() } })
  const messages = [{ role: 'user', content: { type: 'text', text: 'Hello' } }]
  const params = { messages, maxTokens: 50, includeContext: 'allServers' }
  const edits = { model: 'local/m', systemPrompt: '', texts: ['Hello'], maxTokens: 50 }
  chat.decide = ({ kind, draft }) => {
    if (kind === 'tool') return { kind: 'allow', scope: 'once' }
    if (!draft) return { kind: 'send-to-model', edits }
    return draft.text ? { kind: 'send-to-server', text: draft.text, callArguments: [] } : undefined
  }
  const steps = [{ frame: { id: 'ask', method: 'sampling/createMessage', params } }, { awaitReply: 'ask' }]
  await chat.say('Go', { calls: [{ name: 'a__script', arguments: { steps } }] }, { text: 'Sampled' })
  const [, sampling, last] = chat.model.requests
  expect(lastResult(last)).toContain('Sampled')
  expect(sampling.messages).toEqual([{ role: 'user', content: 'Hello' }])

  await chat.say('More')
  await chat.call('chat.compact', chat.id)
  await chat.idle()
  const summary = chat.model.requests.at(-1)
  expect(isSummaryRequest(summary)).toBe(true)
  expect(JSON.stringify([chat.asked, sampling, summary])).not.toMatch(/verse|top_p/)
})
