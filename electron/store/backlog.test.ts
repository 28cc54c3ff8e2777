import { writeFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { DatabaseSync } from 'node:sqlite'
import { readRecord, startFixture } from '../../e2e/fixtures/launch'
import { temporaryFolder } from '../../e2e/fixtures/harness'
import { join } from 'node:path'
import { lastResult, openChat } from '../../e2e/support/agent-harness'
import { gate } from '../../e2e/support/gate'
import { createBacklog } from './backlog'

const FULL = { code: 'disk-full' }

/** Until it is undone, each write fails as SQLite's do on a full disk. */
function fillDisk() {
  using connection = new DatabaseSync(':memory:')
  const statements = Object.getPrototypeOf(connection.prepare('SELECT 1'))
  const failing = vi.spyOn(statements, 'run').mockImplementation(() => {
    throw Object.assign(new Error('database or disk is full'), { errcode: 13 })
  })
  return () => failing.mockRestore()
}

test('an answer that ends on a full disk is marked as not saved, holds up the next message, and is saved later', async () => {
  const chat = await openChat()
  const rest = gate()
  chat.model.reply({ text: 'First,', hold: rest.opened, after: ' second.' })
  await chat.start('Go')
  await expect.poll(() => chat.messages.at(-1).text).toBe('First,')
  const free = fillDisk()
  rest.open()
  await chat.idle()
  expect(chat.host.hub.state.storage.unsaved).toMatchObject(FULL)
  await expect(chat.start('Refused')).rejects.toMatchObject({ problem: FULL })
  free()
  await expect.poll(() => chat.host.hub.state.storage.unsaved).toBeUndefined()
  await chat.restart()
  expect(chat.messages).toMatchObject([
    { text: 'Go' },
    { text: 'First, second.', status: { kind: 'complete' } },
  ])
})

test('a question whose answer cannot even begin says why, and can be tried again', async () => {
  const chat = await openChat()
  let free
  const stop = chat.host.hub.subscribe(({ event }) => {
    if (event?.type !== 'run') return
    free = fillDisk()
    stop()
  })
  await chat.start('Go')
  await chat.idle()
  expect(chat.messages.at(-1)).toMatchObject({ role: 'assistant', status: { problem: FULL } })
  expect(chat.model.requests).toEqual([])
  free()
  chat.model.reply({ text: 'Now.' })
  await chat.call('chat.resume', chat.id)
  await chat.idle()
  await chat.restart()
  expect(chat.messages.map(({ text }) => text)).toEqual(['Go', 'Now.'])
})

test('on a full disk no tool starts, and the result of one that had started is kept', async () => {
  const record = join(temporaryFolder(), 'record')
  const { entry } = await startFixture({ era: 'legacy', transport: 'stdio', record })
  const chat = await openChat({ servers: { fixture: entry } })
  const params = { message: 'Go on?', requestedSchema: { type: 'object', properties: {} } }
  chat.decide = (request) => request.tool?.name === 'elicit' && { kind: 'allow', scope: 'once' }
  chat.model.reply({
    calls: [
      { name: /elicit/, arguments: { params } },
      { name: /echo/, arguments: { text: 'No' } },
    ],
  })
  await chat.start('Go')
  await expect.poll(() => chat.host.hub.state.requests.map(({ kind }) => kind)).toEqual(['tool', 'form'])
  const [tool, form] = chat.host.hub.state.requests
  const free = fillDisk()
  await chat.call('requests.decide', { id: tool.id, decision: { kind: 'allow', scope: 'once' } })
  await chat.call('requests.decide', { id: form.id, decision: { kind: 'submit', content: {} } })
  await chat.idle()
  free()
  await chat.restart()

  expect(readRecord(record).map(({ name }) => name)).toEqual(['elicit'])
  expect(chat.messages[1].calls).toMatchObject([{ state: { kind: 'done' } }, { state: { problem: FULL } }])
  expect(chat.messages[2].status.problem).toMatchObject(FULL)
  const { records } = await chat.call('audit.list', { filter: { kind: 'tool' }, limit: 9 })
  expect(records.map(({ outcome }) => outcome)).toEqual(['refused', 'done'])
})

test('the model is told that a tool ran, when its result cannot be stored', async () => {
  const { entry } = await startFixture({ era: 'legacy', transport: 'stdio' })
  const chat = await openChat({ servers: { fixture: entry } })
  writeFileSync(join(await chat.call('app.dataFolder'), 'blobs'), 'A file where the folder should be')
  chat.model.reply({ calls: [{ name: /big/, arguments: { megabytes: 1 } }] }, { text: 'Noted.' })
  await chat.start('Go')
  await chat.idle()
  expect(lastResult(chat.model.requests[1])).toContain('The tool ran, but')
})

test('a write that can never work is thrown to its caller, and holds up no other', () => {
  const backlog = createBacklog(expect.unreachable, expect.unreachable)
  expect(() => backlog.write('a', () => JSON.parse('{'))).toThrow(SyntaxError)
  expect(() => backlog.flush()).not.toThrow()
})
