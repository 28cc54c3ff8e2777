import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { rawServer, temporaryFolder } from '../../e2e/fixtures/harness'
import { nodeEntry, publishedScript } from '../../e2e/fixtures/launch'
import { manyTools, returning } from '../../e2e/fixtures/many-tools'
import { lastResult, openChat, OVERFLOW, toolNames } from '../../e2e/support/agent-harness'

const SEARCH_TOOLS = ['find_tools', 'inspect_tool', 'call_tool']
const calling = (name, input) => ({ calls: [{ name, arguments: input }] })
const DONE = { text: 'Done' }

test('a tool whose name would be too long is offered under a shorter one, and runs', async () => {
  const server = 's'.repeat(57)
  const chat = await openChat({ servers: { [server]: rawServer() } })
  await chat.say('Go', calling(/script/, returning('ran')), DONE)
  expect(chat.messages[1].calls[0].target).toEqual({ server, tool: 'script' })
  expect(lastResult(chat.model.requests[1])).toBe('ran')
})

test('unknown and cut-off calls do not run, and go back as valid JSON with an error', async () => {
  const chat = await openChat({ servers: { raw: rawServer() } })
  const calls = [{ name: 'raw__scriptraw__script' }, { name: 'raw__script', arguments: '{"steps":[' }]
  expect(await chat.say('Go', { calls, finish: 'length' }, DONE)).toMatchObject(DONE)
  expect(chat.asked).toEqual([])
  const [, { tool_calls: replayed }, ...results] = chat.model.requests[1].messages
  expect(replayed.map((call) => call.function.arguments)).toEqual(['{}', '{}'])
  expect(results.map(({ content }) => content)).toEqual([
    expect.stringMatching(/^Error.*not offered/),
    expect.stringMatching(/^Error.*cut off/),
  ])
})

test('after Stop during a call, the next message is accepted', async () => {
  const chat = await openChat({ servers: { raw: rawServer() } })
  chat.model.reply(calling('raw__script', { steps: [{ awaitReply: 'never' }] }))
  await chat.start('Go')
  await expect.poll(() => chat.messages[1]?.calls[0]?.state.kind).toBe('running')
  await chat.call('chat.stop', chat.id)
  expect(await chat.say('Again', DONE)).toMatchObject(DONE)
  expect(lastResult(chat.model.requests[1])).toContain('stopped this call')
})

test('what precedes a lone closing think tag is stored as reasoning', async () => {
  const chat = await openChat()
  await chat.say('Go', { text: ['Let me', ' see</th', 'ink>\n\nFour'] })
  await chat.restart()
  expect(chat.messages[1]).toMatchObject({ reasoning: 'Let me see', text: 'Four' })
})

test('174 tools at a provider that takes 128 are searched, and a found one runs under the same rules', async () => {
  const chat = await openChat({ imitate: 'deepseek', servers: { a: manyTools(87), b: manyTools(87) } })
  const real = { server: 'b', tool: 'script' }
  const wrapped = JSON.stringify({ ...real, arguments: returning('ran') }, null, 1)
  await chat.say(
    'Go',
    calling('find_tools', { query: '播放', server: 'b', limit: null }),
    calling('inspect_tool', real),
    calling('call_tool', { ...real, arguments: { steps: 1 } }),
    calling('call_tool', wrapped),
    DONE,
  )
  const { requests } = chat.model
  const [found, inspected, invalid, ran] = requests.slice(1).map(lastResult)
  expect(JSON.parse(found)).toMatchObject({ ...real, inputSchema: { required: ['steps'] } })
  expect([inspected, invalid, ran]).toEqual([found, expect.stringContaining('do not fit'), 'ran'])
  expect(chat.asked).toMatchObject([{ server: 'b', tool: { name: 'script' } }])
  expect(chat.messages[4].calls).toMatchObject([
    { target: real, innerArguments: JSON.stringify(returning('ran')) },
  ])
  expect(requests[4].messages.at(-2).tool_calls[0].function).toEqual({
    name: 'call_tool',
    arguments: wrapped,
  })
  expect(chat.messages.flatMap(({ notes = [] }) => notes)).toEqual([
    { code: 'tool-search-count', values: { count: 174 } },
  ])
  for (const { tools, messages } of requests) {
    expect(toolNames({ tools })).toEqual(SEARCH_TOOLS)
    expect(requests[4].messages.slice(0, messages.length)).toEqual(messages)
  }

  chat.decide = () => ({ kind: 'deny' })
  await chat.say('Again', calling('call_tool', wrapped), DONE)
  expect(lastResult(requests.at(-1))).toContain('denied')
})

test.each([
  ['too many tools', { status: 400, body: { error: { message: 'Too many tools' } } }],
  ['an overflow', OVERFLOW],
])('%s turns search on, past a restart, until there are fewer tools', async (_name, refusal) => {
  const chat = await openChat({ servers: { a: manyTools(60), b: manyTools(2) } })
  await chat.say('Go', refusal, DONE)
  expect(chat.messages).toMatchObject([{}, { ...DONE, notes: [{ code: 'tool-search-refused' }] }])
  await chat.restart()
  await chat.say('Again', DONE)
  await chat.call('chat.update', { id: chat.id, offServers: ['a'] })
  await chat.say('Fewer', DONE)
  expect(chat.model.requests.map(({ tools }) => tools.length)).toEqual([62, 3, 3, 2])
})

test('a long result can be searched and read on, but only in its own chat', async () => {
  const whole = `${'hay '.repeat(20_000)}Needle (1) here${' hay'.repeat(100)}`
  const folder = temporaryFolder()
  const path = join(folder, 'long.txt')
  writeFileSync(path, whole)
  const chat = await openChat({
    contextSize: 32_000,
    servers: { files: nodeEntry(publishedScript('filesystem'), folder) },
  })
  const told = () => lastResult(chat.model.requests.at(-1))
  await chat.say('Go', calling('files__read_text_file', { path }), DONE)
  expect(told().length).toBeLessThan(16_300)
  expect(told()).toContain(`first 16000 of ${whole.length} characters`)
  const { result } = JSON.parse(/\{.*\}/.exec(told())[0])

  chat.model.reply({ text: 'Summary' })
  await chat.call('chat.compact', chat.id)
  await chat.idle()
  await chat.restart()
  const searching = calling('search_result', { result, query: 'needle (1)' })
  await chat.say('Find it', searching, DONE)
  expect(told()).toMatch(/^\[At 80000\] .*Needle \(1\) here.*\n\[No more matches/)
  await chat.say('Read', calling('read_result', { result, offset: 80_000 }), DONE)
  expect(told()).toBe(`${whole.slice(80_000)}\n[The result ends at character ${whole.length}.]`)
  expect(toolNames(chat.model.requests.at(-1)).slice(-2)).toEqual(['read_result', 'search_result'])
  expect(chat.asked).toHaveLength(1)

  await chat.call('chat.new')
  await chat.say('Find it', searching, DONE)
  expect(told()).toContain('no stored result')
})
