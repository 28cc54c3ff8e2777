import { createHook } from 'node:async_hooks'
import { resolve } from 'node:path'
import { queryObjects } from 'node:v8'
import { expect, onTestFinished, test } from 'vitest'
import { nodeEntry } from '../e2e/fixtures/launch'
import { openChat } from '../e2e/support/agent-harness'
import { Connection } from './mcp/connection'

const ECHO = { calls: [{ name: 'load__echo', arguments: { text: 'hello' } }] }
const HANDLES = ['PROCESSWRAP', 'PIPEWRAP', 'FSEVENTWRAP']

/** Counts the handles and timers that our own code has made and not ended, those that keep no process alive included. */
function countLive() {
  const live = new Map()
  const isOurs = () =>
    /electron[\\/](?!.*\.test\.ts).*\.ts/.test(new Error().stack.split('\n').slice(0, 9).join('\n'))
  const hook = createHook({
    init(id, type) {
      if (HANDLES.includes(type) || (type === 'Timeout' && isOurs())) live.set(id, type)
    },
    destroy: (id) => void live.delete(id),
  }).enable()
  onTestFinished(() => void hook.disable())
  return () => [...live.values()].sort()
}

test('turns, restarts and chats leave no handle, timer, listener, connection or transcript behind', async () => {
  const chat = await openChat({ servers: { load: nodeEntry(resolve('e2e/fixtures/load-server.mjs')) } })
  const server = chat.host.servers.get('load')
  const live = countLive()
  const listeners = () => process.eventNames().map((name) => [name, process.listenerCount(name)])
  const before = listeners()

  for (let lap = 0; lap < 4; lap++) {
    await chat.call('chat.new')
    server.restart()
    await server.settled()
    for (let turn = 0; turn < 3; turn++) await chat.say('Go', ECHO, { text: 'Done' })
    expect(chat.messages.at(-2).calls[0].state.kind).toBe('done')
  }
  expect(listeners()).toEqual(before)
  expect(live()).toContain('PROCESSWRAP')
  await chat.call('servers.setEnabled', { name: 'load', enabled: false })

  await expect.poll(live).toEqual([])
  expect(Object.keys(chat.host.hub.state.transcripts)).toEqual([chat.id])
  // This collects garbage first. A connection holds its client, its process and all their listeners.
  expect(queryObjects(Connection, { format: 'count' })).toBe(0)
})
