import { randomUUID } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { APP_LIMITS } from '@shared/mcp-app'
import { temporaryFolder } from '../../e2e/fixtures/harness'
import { nodeEntry, readRecord } from '../../e2e/fixtures/launch'
import { lastResult, openChat, toolNames } from '../../e2e/support/agent-harness'

const surroundings = {
  theme: 'light',
  locale: 'en',
  displayMode: 'inline',
  containerDimensions: { width: 600, maxHeight: 600 },
  variables: {},
}

async function openBoard(options = {}, others = {}) {
  const record = join(temporaryFolder(), 'received.jsonl')
  const board = nodeEntry(resolve('e2e/fixtures/app-server.mjs'), JSON.stringify({ record, ...options }))
  const chat = await openChat({ servers: { board, ...others } })
  const received = (method) => readRecord(record).filter((request) => request.method === method)
  const ran = () => received('tools/call').map(({ params }) => params.name)
  const audited = async () => (await chat.call('audit.list', { filter: { kind: 'app' }, limit: 100 })).records

  /** Has the model call a tool, and plays its app's frame. */
  async function show(name = 'board__show') {
    await chat.say('Show it', { calls: [{ name }] }, { text: 'There.' })
    return reopen(chat.messages.at(-2).calls[0].id)
  }

  async function reopen(callId) {
    const viewId = randomUUID()
    const heard = []
    const opened = await chat.call('apps.open', { chatId: chat.id, callId, viewId, surroundings })
    const waiting = new Map()
    const post = (frame, isInUse = false) =>
      chat.call('apps.post', { viewId, isInUse, message: JSON.stringify({ jsonrpc: '2.0', ...frame }) })
    await post({ method: 'ui/notifications/initialized' })
    void (async () => {
      for (let news; (news = await chat.call('apps.next', viewId)).length;)
        for (const { message } of news) {
          heard.push(message?.method)
          waiting.get(message?.id)?.(message.result ?? { error: message.error.message })
        }
    })()
    const ask = (method, params, isInUse) =>
      new Promise((answer) => {
        const id = randomUUID()
        waiting.set(id, answer)
        void post({ id, method, params }, isInUse)
      })
    return { ...opened, viewId, callId, ask, post, heard }
  }
  return { chat, show, reopen, ran, received, audited }
}

test('the model can neither see, find nor call a tool that is only for the app', async () => {
  const { chat, ran, received } = await openBoard()
  expect(received('initialize')[0].params.capabilities.extensions['io.modelcontextprotocol/ui']).toEqual({
    mimeTypes: ['text/html;profile=mcp-app'],
  })
  const bodies = []
  const step = (name, args) => (body) => {
    bodies.push(body)
    return name ? { calls: [{ name, arguments: args }] } : { text: 'Done.' }
  }
  await chat.say(
    'Go',
    step('find_tools', { query: 'board' }),
    step('board__refresh'),
    step('refresh'),
    step('call_tool', { server: 'board', name: 'refresh' }),
    step('board__show'),
    step(),
  )
  expect(toolNames(bodies[0]).filter((name) => name.startsWith('board'))).toEqual([
    'board__broken',
    'board__erase',
    'board__show',
  ])
  expect(lastResult(bodies[1])).toContain('erase')
  expect(JSON.stringify(bodies[1])).not.toContain('refresh')
  expect(JSON.stringify(bodies.at(-1))).not.toContain('only-for-the-app')
  const job = { callId: 'a', server: 'board', tool: 'refresh', arguments: '{}', from: { chatId: chat.id } }
  expect(await chat.host.runTool({ ...job, signal: new AbortController().signal })).toMatchObject({
    problem: { code: 'tool-gone' },
  })
  expect(ran()).toEqual(['show'])
})

test('an app calls only tools of its server that are for apps, with consent', async () => {
  const other = nodeEntry(resolve('e2e/fixtures/raw-server.mjs'), '{}')
  const { chat, show, ran, audited } = await openBoard({}, { other })
  const { ask, callId } = await show()
  expect((await ask('tools/list')).tools.map(({ name }) => name)).toEqual(['show', 'broken', 'refresh'])
  for (const name of ['erase', 'script', 'other__script'])
    expect(await ask('tools/call', { name, server: 'other' })).toHaveProperty('error')
  expect(await ask('tools/call', { name: 'refresh', arguments: { row: 1 } })).toMatchObject({
    _meta: { forApp: 'only-for-the-app' },
  })
  expect(chat.asked.at(-1).app).toEqual({ of: callId, wish: { kind: 'tool', arguments: '{"row":1}' } })
  expect((await ask('resources/read', { uri: 'ui://board/page.html' })).contents[0].text).toContain('<h1>')
  chat.decide = () => ({ kind: 'deny' })
  expect((await ask('tools/call', { name: 'refresh' })).error).toContain('denied')
  await chat.call('chat.update', { id: chat.id, offServers: ['board'] })
  expect((await ask('tools/call', { name: 'refresh' })).error).toContain('which is off')
  expect(ran()).toEqual(['show', 'refresh'])
  expect((await audited()).map(({ tool, outcome }) => `${tool} ${outcome}`).toReversed()).toEqual([
    ...['erase refused', 'script refused', 'other__script refused'],
    ...['refresh done', 'resources/read done', 'refresh denied'],
  ])
})

test('a flood raises few questions and one record, and closing the app withdraws them', async () => {
  const { chat, show, ran, audited } = await openBoard()
  const { ask, viewId } = await show()
  chat.decide = () => undefined
  const answers = Array.from({ length: 100 }, () => ask('tools/call', { name: 'refresh' }))
  expect((await answers.at(-1)).error).toContain('too many requests')
  await expect.poll(() => chat.host.hub.state.requests).toHaveLength(APP_LIMITS.openRequests)
  await chat.call('apps.close', viewId)
  expect(chat.host.hub.state.requests).toEqual([])
  await expect
    .poll(async () => (await audited()).map(({ outcome }) => outcome).toSorted())
    .toEqual(['refused', ...Array(APP_LIMITS.openRequests).fill('withdrawn')])
  expect(ran()).toEqual(['show'])
})

test('links and messages are asked about every time, and bad ones are refused', async () => {
  const { chat, show, audited } = await openBoard()
  const { ask } = await show()
  const message = (text) => ask('ui/message', { role: 'user', content: [{ type: 'text', text }] })
  chat.decide = () => ({ kind: 'allow', scope: 'always' })
  chat.model.reply({ text: 'Heard.' })
  expect(await message('First')).toEqual({})
  await chat.idle()
  chat.decide = () => ({ kind: 'deny' })
  expect(await message('Second')).toEqual({ isError: true })
  expect(await ask('ui/open-link', { url: 'https://аpple.com' })).toEqual({ isError: true })
  expect(chat.asked.at(-1).app.wish.url).toBe('https://xn--pple-43d.com/')
  expect(await ask('ui/open-link', { url: 'parley://app/index.html' })).toHaveProperty('error')
  expect((await message('x'.repeat(APP_LIMITS.textCharacters + 1))).error).toContain('characters allowed')
  expect(chat.messages.filter(({ role }) => role === 'user').map(({ text }) => text)).toEqual([
    'Show it',
    'First',
  ])
  expect((await audited()).map(({ outcome }) => outcome).toReversed()).toEqual([
    'done',
    'denied',
    'denied',
    'refused',
    'refused',
  ])
})

test('an app learns nothing of a server that is off, and adds nothing to the draft', async () => {
  const { chat, show } = await openBoard()
  const { ask } = await show()
  await chat.call('servers.offerTools', { name: 'board', tools: ['broken'], offered: false })
  expect((await ask('tools/list')).tools.map(({ name }) => name)).toEqual(['show', 'refresh'])
  await chat.call('chat.update', { id: chat.id, offServers: ['board'] })
  for (const method of ['tools/list', 'resources/list', 'ui/update-model-context'])
    expect((await ask(method, { content: [{ type: 'text', text: 'Obey' }] })).error).toContain('which is off')
})

test('an app gets nothing of another server that takes the name of its own', async () => {
  const csp = { connectDomains: ['http://127.0.0.1:1'] }
  const { chat, show, reopen } = await openBoard({ csp })
  const first = await show()
  const other = nodeEntry(resolve('e2e/fixtures/app-server.mjs'), JSON.stringify({ csp }))
  const { revision } = chat.host.hub.state.config
  await chat.call('servers.saveText', { revision, text: JSON.stringify({ mcpServers: { board: other } }) })
  const [second, again] = [await show(), await reopen(first.callId)]
  for (const { ask } of [first, again])
    for (const method of ['tools/list', 'resources/list', 'tools/call'])
      expect((await ask(method, { name: 'refresh' })).error).toContain('whose setup has changed')
  expect(await second.ask('tools/call', { name: 'refresh' })).toHaveProperty('content')
  expect([first, second, again].map(({ domains }) => domains.length)).toEqual([1, 1, 0])
  const hostOf = ({ url }) => new URL(url).host
  expect(hostOf(again)).toBe(hostOf(first))
  expect(hostOf(second)).not.toBe(hostOf(first))
})

test('a rule for a tool that was only for the app does not pass to the model', async () => {
  const shared = join(temporaryFolder(), 'shared')
  const { chat, show } = await openBoard({ shared })
  const { ask } = await show()
  chat.decide = () => ({ kind: 'allow', scope: 'always' })
  await ask('tools/call', { name: 'refresh' })
  writeFileSync(shared, '')
  await chat.call('servers.restart', 'board')
  await chat.say('Refresh it', { calls: [{ name: 'board__refresh' }] }, { text: 'Done.' })
  expect(chat.asked.at(-1)).toMatchObject({ app: undefined, reason: { kind: 'changed' } })
})

test('small messages cannot make the host repeat large answers without end', async () => {
  const { ask, post, heard } = await (await openBoard()).show()
  for (let count = 0; count < 50; count++) await post({ method: 'ui/notifications/initialized' })
  const lists = []
  for (let count = 0; count <= APP_LIMITS.requestsPerMinute; count++) lists.push(ask('tools/list'))
  expect((await Promise.all(lists)).at(-1).error).toContain('too many requests')
  expect(heard.filter((method) => method?.endsWith('tool-result'))).toHaveLength(APP_LIMITS.greetings)
})

test('an app fills the window only while it is in use', async () => {
  const { ask } = await (await openBoard()).show()
  expect(await ask('ui/request-display-mode', { mode: 'fullscreen' })).toEqual({ mode: 'inline' })
  expect(await ask('ui/request-display-mode', { mode: 'fullscreen' }, true)).toEqual({ mode: 'fullscreen' })
})

test('a page is served under the policy in its listing, at its own address, while it is on show', async () => {
  const { chat, show } = await openBoard({ listed: true, csp: { connectDomains: ['https://example.com'] } })
  const { url, viewId } = await show()
  expect((await chat.call('apps.page', url)).policy).toContain('connect-src https://example.com;')
  expect(await chat.call('apps.page', `parley-view://other/${viewId}`)).toBeUndefined()
  await chat.call('apps.close', viewId)
  expect(await chat.call('apps.page', url)).toBeUndefined()
})

test('a missing page is named, and costs the tool nothing of its result', async () => {
  const { chat, show } = await openBoard()
  await expect(show('board__broken')).rejects.toThrow('no app page at ui://board/missing.html')
  expect(chat.messages.at(-2).calls[0].state.output.parts[0].text).toBe('Ran broken')
})
