import { writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import {
  fixture,
  freePort,
  httpServer,
  jsonOf,
  problemOf,
  rawServer,
  ready,
  start,
  temporaryFolder,
  textOf,
} from '../../e2e/fixtures/harness'
import { nodeEntry } from '../../e2e/fixtures/launch'

const launches = (server) => server.log().filter(({ text }) => text.startsWith('Connecting')).length

/** The real fetch, except where `intercept` gives a response. */
const fetchWith = (intercept) => async (url, init) => {
  const method = init.body ? JSON.parse(init.body).method : init.method
  return (await intercept(method, init, url)) ?? fetch(url, init)
}

test.each([
  [undefined, 1],
  ['ignore', 1],
  ['die', 2],
  ['choke', 2],
])('a stdio server that meets the probe with %s connects in %i launches', async (probe, count) => {
  const { server } = await ready(rawServer({ probe }))
  expect(server.view.state.session).toMatchObject({ era: 'legacy', protocolVersion: '2024-11-05' })
  expect(launches(server)).toBe(count)
})

test('a protocol override skips the probe, and a wrong one is named', async () => {
  expect(launches((await ready({ ...rawServer({ probe: 'die' }), protocol: 'legacy' })).server)).toBe(1)
  const modern = await fixture({ era: 'modern', transport: 'stdio' })
  for (const entry of [
    { ...modern.entry, protocol: 'legacy' },
    { ...rawServer(), protocol: 'modern' },
  ]) {
    expect((await start(entry)).server.view.state.diagnosis.problem.code).toBe('server-version')
  }
})

test('a 2026-only server that starts slowly is not taken for an older one', async () => {
  const slow = join(temporaryFolder(), 'slow.mjs')
  const real = pathToFileURL(resolve('e2e/fixtures/server.mjs'))
  writeFileSync(
    slow,
    `console.error('Launched'); await new Promise((done) => setTimeout(done, 3500)); await import('${real}')`,
  )
  const { server } = await ready(nodeEntry(slow, '--era', 'modern'))
  expect(server.view.state.session.era).toBe('modern')
  expect(server.log().filter(({ text }) => text === 'Launched')).toHaveLength(1)
})

test.each(['Loading...', '欢迎 {"id": 1} v1.0\n', '{"level":"info"}\n[1]\nnull\n'])(
  'the banner %j is logged and does no harm',
  async (banner) => {
    const { server } = await ready({ ...rawServer({ banner }), protocol: 'legacy' })
    const logged = server.log().filter(({ source }) => source === 'stdout')
    expect(logged.map(({ text }) => text)).toEqual(banner.trim().split('\n'))
  },
)

test('a flood on stderr is drained into a bounded log', async () => {
  const { server } = await ready(rawServer({ stderrMegabytes: 20 }))
  await expect.poll(() => server.log().at(-1).index).toBeGreaterThan(20_000)
  expect(server.log()).toHaveLength(1000)
  expect(server.log(server.log().at(-3).index)).toHaveLength(2)
})

test.each([500, 202, 403, 'silence'])(
  'an HTTP server that meets the probe with %s connects',
  async (status) => {
    const { entry } = await fixture({ era: 'legacy', transport: 'http' })
    const odd = () => (status === 'silence' ? new Promise(() => {}) : new Response(null, { status }))
    const { server } = await ready(entry, {
      fetch: fetchWith((method) => (method === 'server/discover' ? odd() : undefined)),
    })
    expect(server.view.state.session).toMatchObject({ era: 'legacy', transport: 'http' })
  },
)

test('a 2026-only HTTP server whose first answer is a failure is asked again', async () => {
  const { entry } = await fixture({ era: 'modern', transport: 'http' })
  const failures = [new Response('Waking up', { status: 503 })]
  const { server } = await ready(entry, { fetch: fetchWith(() => failures.pop()) })
  expect(server.view.state.session.era).toBe('modern')
})

test('a 2026-only HTTP server that wakes too late for the probe is not taken for an older one', async () => {
  const { entry } = await fixture({ era: 'modern', transport: 'http' })
  const answers = [
    new Promise(() => {}),
    new Response('Missing MCP-Protocol-Version header', { status: 400 }),
  ]
  const { server } = await ready(entry, { fetch: fetchWith(() => answers.shift()) })
  expect(server.view.state.session.era).toBe('modern')
})

test('headers are sent, a failed GET is harmless, and closing ends the session', async () => {
  const { entry } = await fixture({ era: 'legacy', transport: 'http' })
  const seen = []
  const { call, servers } = await ready(
    { ...entry, headers: { Authorization: 'Bearer key' } },
    {
      fetch: fetchWith((method, init) => {
        seen.push([method, init.headers.get('authorization')])
        return method === 'GET' ? new Response('', { status: 404 }) : undefined
      }),
    },
  )
  expect(textOf(await call('echo', { text: 'up' }))).toBe('up')
  await servers.close()
  expect(seen.map(([method]) => method)).toEqual(expect.arrayContaining(['GET', 'DELETE']))
  expect(new Set(seen.map(([, key]) => key))).toEqual(new Set(['Bearer key']))
})

test('a redirect is followed', async () => {
  const { entry } = await fixture({ era: 'legacy', transport: 'http' })
  const url = await httpServer((_, response) => response.writeHead(307, { location: entry.url }).end())
  expect(textOf(await (await ready({ url })).call('echo', { text: 'there' }))).toBe('there')
})

test('calls that meet an expired session are sent once more, in a new one', async () => {
  const options = { era: 'legacy', transport: 'http', port: await freePort() }
  const first = await fixture(options)
  // With no notification stream, only a call can find out.
  const noStream = fetchWith((method) => (method === 'GET' ? new Response('', { status: 405 }) : undefined))
  const { call } = await ready(first.entry, { fetch: noStream })
  await first.stop()
  expect((await problemOf(call('echo', { text: 'down' }))).code).toMatch(/^server-connection-(refused|lost)$/)
  await fixture(options)
  const outcomes = await Promise.all(['a', 'b', 'c'].map((text) => call('echo', { text })))
  expect(outcomes.map(textOf)).toEqual(['a', 'b', 'c'])
})

test.each(['http', 'sse'])('a lost %s notification stream leads to a new session', async (transport) => {
  const options = { era: 'legacy', transport, port: await freePort() }
  const first = await fixture(options)
  const { call, views, server } = await ready(first.entry)
  await call('add_tool', { name: 'temporary' })
  await first.stop()
  await fixture(options)
  await expect.poll(() => views.some(({ state }) => state.kind === 'restarting')).toBe(true)
  await server.settled()
  expect(jsonOf(await call('about')).args).toContain(transport)
  expect(server.view.tools.map(({ name }) => name)).not.toContain('temporary')
})

test('a dropped subscription is reopened, and changes missed meanwhile are found', async () => {
  const { entry } = await fixture({ era: 'modern', transport: 'http' })
  const drop = new AbortController()
  const gap = Promise.withResolvers()
  let listens = 0
  const { server, call } = await ready(entry, {
    fetch: fetchWith(async (method, init, url) => {
      if (method !== 'subscriptions/listen') return undefined
      return ++listens === 1 ? fetch(url, { ...init, signal: drop.signal }) : gap.promise
    }),
  })
  drop.abort()
  await call('add_tool', { name: 'missed' })
  gap.resolve(undefined)
  await expect.poll(() => server.view.tools.at(-1).name).toBe('missed')
  expect(listens).toBe(2)
})

test('a cancelled call gives its connection back', async () => {
  const { entry } = await fixture({ era: 'legacy', transport: 'http' })
  let request
  const { call } = await ready(entry, {
    fetch: fetchWith((method, init) => {
      if (method === 'tools/call') request = init
    }),
  })
  const stop = new AbortController()
  await problemOf(call('slow', { ms: 600_000 }, { signal: stop.signal, onProgress: () => stop.abort() }))
  expect(request.signal.aborted).toBe(true)
})
