import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { fixture, host, jsonOf, ready, temporaryFolder, textOf, toEntry } from '../../e2e/fixtures/harness'
import { nodeEntry, publishedScript } from '../../e2e/fixtures/launch'
import { chosenFor } from '../../e2e/fixtures/with-catalog'
import { isAlive } from '../../e2e/support/processes'
import { PNG } from '../../e2e/fixtures/catalog.mjs'
import { loadIcon } from './icon'

test('server-filesystem keeps the folder in its arguments until roots are chosen, and gets it back', async () => {
  const [argument, chosen] = [temporaryFolder('argument-'), temporaryFolder('chosen-')]
  const entry = nodeEntry(publishedScript('filesystem'), argument)
  const settings = { current: {} }
  const { server, servers, call } = await ready(entry, { settings })
  const allowed = async () => textOf(await call('list_allowed_directories'))
  expect(await allowed()).toContain(argument)

  settings.current = chosenFor(entry, { roots: [chosen] }).current
  server.applyOptions()
  await expect.poll(allowed).toContain(chosen)

  // Another program under the same name gets nothing.
  servers.sync({ test: toEntry({ ...entry, args: [...entry.args, argument] }) })
  expect(await allowed()).toContain(argument)
  expect(server.view.options).toBeUndefined()
})

test('a server that starts on first use offers its last tools asleep, wakes for a call and stops when idle', async () => {
  const home = temporaryFolder()
  const { entry } = await fixture({ era: 'legacy', transport: 'stdio' })
  const settings = chosenFor(entry, { startOnUse: true, idleMinutes: 0.005 })
  async function open(written = entry) {
    const { servers } = host({ home, settings })
    servers.sync({ test: toEntry(written) }, 'lazily')
    await servers.get('test').settled()
    return { servers, server: servers.get('test') }
  }
  const first = await open()
  const { tools, state } = first.server.view
  expect(state).toEqual({ kind: 'ready', session: expect.anything() })
  await first.servers.close()

  const { server, servers } = await open()
  expect(server.view).toMatchObject({
    state: { asleep: true, session: { instructions: 'A server for tests.' } },
    tools,
  })
  expect(server.log()).toEqual([])
  const call = (name, args = {}) => server.callTool(name, args, { signal: new AbortController().signal })
  // Longer than the idle time, which does not run during a call.
  const [slow, about] = await Promise.all([call('slow', { ms: 600 }), call('about')])
  expect(textOf(slow)).toBe('Waited 600 ms')
  await expect.poll(() => server.view.state.asleep).toBe(true)
  await expect.poll(() => isAlive(jsonOf(about).pid)).toBe(false)
  expect(textOf(await call('echo', { text: 'again' }))).toBe('again')

  servers.sync({})
  await servers.close()
  expect(readdirSync(join(home, 'tool-lists'))).toEqual([])
})

test('an icon is a small picture, inline or from the server’s own https origin, asked for without credentials', async () => {
  const png = Buffer.from(PNG, 'base64')
  const huge = Buffer.from(png)
  huge.writeUInt32BE(30_000, 16)
  const bodies = { '/dot': png, '/huge': huge, '/heavy': Buffer.concat([png, Buffer.alloc(300_000)]) }
  const requests = []
  const send = async (url, { credentials, redirect, headers }) => {
    requests.push({ url, credentials, redirect, headers })
    return new Response(bodies[new URL(url).pathname])
  }
  const load = (source, origin = 'https://own.test') => loadIcon([source], origin, send)
  const inline = `data:image/png;base64,${PNG}`

  expect(await load(inline)).toBe(inline)
  expect(await load(`data:text/html;base64,${PNG}`)).toBe(inline)
  for (const source of [
    'data:image/png,<svg/>',
    'data:image/svg+xml,<svg/>',
    'https://other.test/dot',
    'https://user:word@own.test/dot',
    'file:///dot',
    'no address',
  ])
    expect(await load(source)).toBeUndefined()
  expect(await load('http://own.test/dot', 'http://own.test')).toBeUndefined()
  expect(requests).toEqual([])

  expect(await load('https://own.test/dot')).toBe(inline)
  expect(requests).toEqual([{ url: 'https://own.test/dot', credentials: 'omit', redirect: 'manual' }])
  expect(await load('https://own.test/huge')).toBeUndefined()
  expect(await load('https://own.test/heavy')).toBeUndefined()
})
