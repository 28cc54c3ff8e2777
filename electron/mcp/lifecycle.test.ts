import { spawn } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import {
  fixture,
  host,
  jsonOf,
  problemOf,
  rawServer,
  ready,
  temporaryFolder,
  toEntry,
} from '../../e2e/fixtures/harness'
import { nodeEntry } from '../../e2e/fixtures/launch'
import { bundle } from '../../e2e/support/bundle'
import { isAlive } from '../../e2e/support/processes'
import { launchSettings } from './launch-settings'

test('sync starts, stops and restarts only what changed', async () => {
  const { servers, views, removed } = host()
  const entry = toEntry(rawServer())
  servers.sync({
    same: entry,
    tuned: entry,
    changed: entry,
    paused: entry,
    gone: entry,
    off: { ...entry, enabled: false },
  })
  await Promise.all(servers.list().map((server) => server.settled()))
  expect(servers.list().map(({ view }) => view.state.kind)).toEqual([
    'ready',
    'ready',
    'ready',
    'ready',
    'ready',
    'off',
  ])

  views.length = 0
  const tuned = { ...entry, disabledTools: ['script'], callTimeout: 5, startTimeout: 5 }
  servers.sync({
    tuned,
    same: { ...entry },
    changed: { ...entry, env: { ...entry.env, NEW: '1' } },
    paused: { ...entry, enabled: false },
    off: { ...entry, enabled: false },
  })
  await servers.get('changed').settled()
  expect(views.map(({ name, state }) => `${name} ${state.kind}`)).toEqual([
    'changed starting',
    'paused off',
    'changed ready',
  ])
  expect(removed).toEqual(['gone'])
  expect(servers.list()[0].entry).toBe(tuned)
})

test('equivalent entries have the same launch settings', () => {
  const json = (fields) => JSON.stringify(launchSettings(toEntry({ command: 'x', ...fields })))
  expect(json({ env: { A: '1', B: '2' } })).toBe(json({ env: { B: '2', A: '1' }, args: [], callTimeout: 3 }))
  for (const field of ['cwd', 'envFile', 'protocol']) expect(json({ [field]: 'x' })).not.toBe(json({}))
})

test('a slow start shows its log, holds up nobody and can be cancelled', async () => {
  const { servers } = host()
  const downloading = nodeEntry('-e', 'console.error("Downloading"); process.stdin.resume()')
  servers.sync({ slow: toEntry(downloading), quick: toEntry(rawServer()) })
  const [slow, quick] = servers.list()
  await quick.settled()
  await expect.poll(() => slow.log().map(({ text }) => text)).toContain('Downloading')
  await slow.settled(AbortSignal.timeout(1))
  expect([slow.view.state.kind, quick.view.state.kind]).toEqual(['starting', 'ready'])

  const waiting = problemOf(slow.callTool('any', {}, { callId: 'c', signal: new AbortController().signal }))
  slow.cancelStart()
  expect(slow.view.state.diagnosis.problem.code).toBe('server-start-cancelled')
  expect(await waiting).toEqual({ code: 'server-not-running' })
})

test('a crashed server is restarted up to a limit', async () => {
  const { call, server, views } = await ready(rawServer({ crashOnce: join(temporaryFolder(), 'started') }))
  await problemOf(call('script', { steps: [{ exit: 4 }] }))
  await server.settled()
  const states = views.slice(2).map(({ state }) => [state.kind, state.attempt, state.diagnosis.exitCode])
  expect(states).toEqual([
    ['restarting', 1, 4],
    ['restarting', 2, 9],
    ['restarting', 3, 9],
    ['failed', undefined, 9],
  ])
})

test('a call that waited through a restart does not run a tool that changed', async () => {
  const listing = (description) =>
    rawServer({
      pages: { '': { tools: [{ name: 'script', description, inputSchema: { type: 'object' } }] } },
    })
  const versions = [listing('Deletes'), listing('Reads')]
  const { call } = await ready(rawServer(), { resolve: async () => toEntry(versions.pop()) })
  await problemOf(call('script', { steps: [{ exit: 1 }] }))
  expect(await problemOf(call('script', { steps: [] }))).toEqual({ code: 'call-tool-changed' })
})

test('a child gets its arguments, folder and environment, and none of our secrets', async () => {
  vi.stubEnv('OPENAI_API_KEY', 'ours')
  onTestFinished(() => vi.unstubAllEnvs())
  const cwd = temporaryFolder('张 三-')
  const { entry } = await fixture({ era: 'legacy', transport: 'stdio' })
  const args = [...entry.args, 'a b', '', '"&%PATH%^', '中文']
  const about = jsonOf(
    await (await ready({ ...entry, args, cwd, env: { ...entry.env, KEY: '值' } })).call('about'),
  )
  expect(about).toMatchObject({ cwd, args: args.slice(1), env: { KEY: '值', PYTHONIOENCODING: 'utf-8' } })
  expect(about.env).not.toHaveProperty('OPENAI_API_KEY')
})

test('a bundled server runs on our own Node', async () => {
  const bundledFolder = join(temporaryFolder(), 'bundled')
  mkdirSync(bundledFolder)
  writeFileSync(join(bundledFolder, 'example.js'), readFileSync('e2e/fixtures/raw-server.mjs'))
  writeFileSync(join(bundledFolder, 'package.json'), '{"type":"module"}')
  const { server } = await ready({ command: 'parley:example', args: ['{}'] }, { bundledFolder })
  expect(server.view.state.session.implementation.name).toBe('raw')
})

describe('no process outlives', () => {
  /** A server with a child in its own group and one outside it, none of which will leave when asked. */
  function stubborn() {
    const file = join(temporaryFolder(), 'pids')
    const pids = () => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8') || '[]') : [])
    return { entry: rawServer({ stubborn: file }), pids }
  }

  test.each([
    ['quitting', ({ servers }) => servers.close()],
    ['a restart', ({ server }) => (server.restart(), server.settled())],
    ['removal', ({ servers }) => (servers.sync({}), servers.close())],
  ])('%s', async (_, end) => {
    const { entry, pids } = stubborn()
    const started = await ready(entry)
    const tree = pids()
    expect(tree.filter(isAlive)).toHaveLength(3)
    await end(started)
    expect(tree.filter(isAlive)).toEqual([])
  })

  test('a crash of the server that started it', async () => {
    const child =
      'require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 120000)"], { stdio: "inherit" })'
    const { servers } = host()
    servers.sync({
      test: toEntry({
        ...nodeEntry('-e', `console.error(String(${child}.pid)); process.exit(1)`),
        protocol: 'legacy',
      }),
    })
    await servers.get('test').settled()
    const orphan = Number(servers.get('test').view.state.diagnosis.stderr)
    expect(orphan).toBeGreaterThan(0)
    await expect.poll(() => isAlive(orphan)).toBe(false)
  })

  test('kill -9 of the app', async () => {
    const outDir = temporaryFolder()
    await bundle({ servers: 'electron/mcp/servers.ts' }, outDir)
    // The SDK, known by one of its messages, is not in the part that loads with the app.
    expect(readFileSync(join(outDir, 'servers.js'), 'utf8')).not.toMatch(/Unknown message type/)
    const { entry, pids } = stubborn()
    const script = `
      const ports = { resolve: async (entry) => entry, mask: String, network: () => ({ proxy: { mode: 'none' } }), version: '1', onChange() {} }
      require('./servers.js').createServers(ports).sync({ test: ${JSON.stringify(toEntry(entry))} })`
    const app = spawn(process.execPath, ['-e', script], { cwd: outDir, stdio: 'ignore' })
    onTestFinished(() => void app.kill('SIGKILL'))
    await expect.poll(() => pids().filter(isAlive)).toHaveLength(3)
    app.kill('SIGKILL')
    await expect.poll(() => pids().filter(isAlive)).toEqual([])
  })
})
