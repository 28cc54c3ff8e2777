import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { ProblemError } from '@shared/problem'
import { NOTES, packBundle } from '../../e2e/fixtures/bundles'
import { temporaryFolder } from '../../e2e/fixtures/harness'
import { startRegistry } from '../../e2e/fixtures/registry'
import { createHost } from '../host'

const KEY = { key: ['first-key'] }
const refused = (work, code) => expect(work).rejects.toMatchObject({ problem: { code } })

async function open() {
  const home = temporaryFolder('parley install ')
  const keychain = {
    available: async () => true,
    encrypt: async (text) => Buffer.from(text),
    decrypt: async (cipher) => cipher.toString(),
  }
  const host = createHost({
    home,
    version: '1.0.0',
    systemLanguage: 'en',
    userFolder: () => homedir(),
    keychain,
    createFetch: () => fetch,
    log: console.error,
  })
  const registry = await startRegistry()
  onTestFinished(() => Promise.all([host.close(), registry.close()]))
  async function call(name, input) {
    const answer = await host.call(name, input)
    if (!answer.ok) throw new ProblemError(answer.problem)
    return answer.value
  }
  await call('app.drawn')
  const read = (name) => (existsSync(join(home, name)) ? readFileSync(join(home, name), 'utf8') : '{}')
  async function install(source, answers = {}) {
    const offer = await call(
      'install.open',
      Buffer.isBuffer(source) ? { from: 'file', bytes: source } : source,
    )
    await call('install.confirm', {
      id: offer.id,
      name: offer.name,
      answers: { ...offer.answers, ...answers },
    })
    return offer
  }
  async function report(name = 'notes') {
    const outcome = await host.servers
      .get(name)
      .callTool('report', {}, { signal: new AbortController().signal })
    return JSON.parse(outcome.result.content[0].text)
  }
  return {
    ...{ home, host, call, read, install, report, registry },
    entry: (name = 'notes') => host.hub.state.config.entries[name],
    folders: () => (existsSync(join(home, 'bundles')) ? readdirSync(join(home, 'bundles')) : []),
    secrets: () => Object.values(JSON.parse(read('secrets.json'))).map(({ encrypted }) => atob(encrypted)),
    listed: (name, way = 0, version = 'latest') => ({
      from: 'registry',
      address: registry.address,
      name,
      version,
      way,
    }),
  }
}

test('a bundle is installed, reconfigured, updated, taken back and uninstalled', async () => {
  const { call, install, report, entry, read, folders, secrets } = await open()
  const bytes = await packBundle()
  const { id, warnings } = await call('install.open', { from: 'file', bytes })
  expect(warnings).toEqual([{ code: 'bundle-unsigned' }])
  await refused(call('install.confirm', { id, name: 'notes', answers: {} }), 'install-answer-needed')
  await refused(
    call('install.confirm', { id, name: 'notes', answers: { ...KEY, limit: ['101'] } }),
    'install-too-large',
  )
  expect([folders(), entry(), secrets()]).toEqual([[], undefined, []])

  await install(bytes, KEY)
  const args = ['--read-only=true', join(homedir(), 'Notes')]
  expect(await report()).toEqual({
    version: '1.0.0',
    args,
    reversedKey: 'yek-tsrif',
    limit: '10',
    program: process.execPath,
    isMain: true,
  })
  expect(entry().command).toBe('parley:node')
  expect(read('mcp.json') + read('installs.json')).not.toContain('first-key')

  await install({ from: 'current', name: 'notes' }, { key: ['other-key'], folders: ['a b', 'c'] })
  expect(secrets()).toEqual(['other-key'])
  const kept = { args: ['--read-only=true', 'a b', 'c'], reversedKey: 'yek-rehto' }
  for (const version of ['1.1.0', '1.2.0']) await install(await packBundle({ version }))
  expect(await report()).toMatchObject({ version: '1.2.0', ...kept })
  expect(folders()).toHaveLength(2)
  await install({ from: 'previous', name: 'notes' })
  expect(await report()).toMatchObject({ version: '1.1.0', ...kept })

  await call('install.uninstall', 'notes')
  expect([folders(), entry(), secrets(), read('installs.json')]).toEqual([[], undefined, [], '[]'])
})

test('an update that does not start leaves the old version, answers and secret', async () => {
  const { call, install, report, folders, secrets } = await open()
  await install(await packBundle(), KEY)
  const broken = await packBundle({ version: '2.0.0' }, { 'server.js': 'throw new Error("No database")' })
  await expect(install(broken, { key: ['other-key'] })).rejects.toMatchObject({
    problem: { code: 'install-update-failed', detail: expect.stringContaining('No database') },
  })
  expect(await report()).toMatchObject({ version: '1.0.0', reversedKey: 'yek-tsrif' })
  expect([folders().length, secrets()]).toEqual([1, ['first-key']])
  expect(await call('install.list')).toMatchObject([{ version: '1.0.0', previousVersion: undefined }])
})

test('an update follows a rename and keeps options and edits made by hand', async () => {
  const { host, call, install, entry } = await open()
  await install(await packBundle(), KEY)
  const edited = { ...entry(), callTimeout: 7, env: { ...entry().env, LIMIT: '3', DEBUG: '1' } }
  await call('servers.save', { name: 'mine', entry: edited, previous: { name: 'notes', entry: entry() } })
  await call('servers.setOptions', { server: 'mine', options: { idleMinutes: 5 } })
  expect(await install(await packBundle({ version: '2.0.0' }))).toMatchObject({
    action: 'update',
    name: 'mine',
  })
  expect(entry('mine')).toMatchObject({ callTimeout: 7, env: edited.env })
  expect(host.servers.get('mine').view.options).toEqual({ idleMinutes: 5 })
  expect(entry('mine').cwd).not.toBe(edited.cwd)
})

test('files and secrets outlast an undoable removal and a broken mcp.json, and no longer', async () => {
  const { home, host, call, install, report, folders, secrets, read } = await open()
  await install(await packBundle(), KEY)
  const removal = await call('servers.remove', 'notes')
  await call('servers.tidy')
  await call('install.tidy')
  await call('servers.undoRemoval', removal)
  const text = read('mcp.json')
  writeFileSync(join(home, 'mcp.json'), '{ "mcpServers": { "no')
  await expect.poll(() => host.hub.state.config.problem).toBeDefined()
  await call('install.tidy')
  writeFileSync(join(home, 'mcp.json'), text)
  expect(await report()).toMatchObject({ reversedKey: 'yek-tsrif' })
  writeFileSync(join(home, 'bundles', 'mine.mcpb'), '')
  await call('servers.tidy', await call('servers.remove', 'notes'))
  await call('install.tidy')
  expect([folders(), secrets()]).toEqual([['mine.mcpb'], []])
})

test.skipIf(process.platform === 'win32')('a binary bundle runs, and executable bits survive', async () => {
  const { install, report, entry } = await open()
  const server = { type: 'binary', entry_point: 'bin/run', mcp_config: { command: 'bin/run' } }
  const files = {
    'bin/run': '#!/bin/sh\nexec bin/helper',
    'bin/helper': `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec "${process.execPath}" server.js`,
  }
  await install(await packBundle({ server, user_config: {} }, files))
  expect(await report()).toMatchObject({ version: '1.0.0' })
  expect(statSync(join(entry().cwd, 'server.js')).mode & 0o111).toBe(0)
})

test('another author’s bundle of the same name gets none of the answers', async () => {
  const { call, install } = await open()
  await install(await packBundle(), KEY)
  const offer = await call('install.open', {
    from: 'file',
    bytes: await packBundle({ author: { name: 'Other' } }),
  })
  expect(offer).toMatchObject({ action: 'install', name: 'notes-2', answers: { key: [] } })
})

test('a search pages through the latest versions, and says when the registry is out of reach', async () => {
  const { call, registry } = await open()
  const { address } = registry
  for (let number = 0; number < 35; number++)
    for (const version of ['1.0.0', '1.1.0']) registry.publish({ name: `test.example/db-${number}`, version })
  registry.publish({ name: 'test.example/db-gone' }, 'deleted')
  registry.publish({ name: 'test.example/db-odd', packages: 'none' })
  registry.publish({ name: 'test.example/other' })
  const first = await call('registry.search', { address: `${address}/v0.1/`, query: ' db- ' })
  const second = await call('registry.search', { address, query: 'db-', cursor: first.nextCursor })
  expect([...first.listings, ...second.listings].map(({ title, version }) => `${title} ${version}`)).toEqual(
    Array.from({ length: 35 }, (_, number) => `db-${number} 1.1.0`),
  )
  expect(second).toMatchObject({ nextCursor: undefined, unreadable: 1 })
  await refused(call('registry.search', { address, query: '天气' }), 'registry-search-short')
  await refused(call('registry.search', { address: `${address}/elsewhere`, query: '' }), 'registry-refused')
  await refused(call('registry.search', { address: 'file:///registry', query: '' }), 'install-bad-address')
  await registry.close()
  await refused(call('registry.search', { address, query: 'db' }), 'registry-unreachable')
})

test('a listed bundle must match its SHA-256, and can go back while offline', async () => {
  const { call, install, report, registry, listed, folders } = await open()
  const name = 'test.example/notes'
  const hosted = registry.host(await packBundle())
  registry.publish({
    name,
    packages: [hosted, { ...hosted, fileSha256: '0'.repeat(64) }, { ...hosted, fileSha256: undefined }],
  })
  await refused(install(listed(name, 1), KEY), 'registry-hash-differs')
  await refused(install(listed(name, 2), KEY), 'registry-hash-missing')
  expect(folders()).toEqual([])
  await install(listed(name), KEY)
  expect(await call('registry.findNewer', 'notes')).toBeUndefined()

  const user_config = { ...NOTES.user_config, key: undefined }
  registry.publish({
    name,
    version: '1.10.0+a',
    packages: [registry.host(await packBundle({ version: '1.10.0', user_config }))],
  })
  expect(await call('registry.findNewer', 'notes')).toBe('1.10.0+a')
  await install({ from: 'latest', name: 'notes' })
  expect(await report()).toMatchObject({ version: '1.10.0', reversedKey: '' })
  await registry.close()
  await install({ from: 'previous', name: 'notes' })
  expect(await report()).toMatchObject({ version: '1.0.0', reversedKey: 'yek-tsrif' })
})

test('a remote listing is saved as previewed, with its secrets stored', async () => {
  const { call, entry, registry, listed, secrets } = await open()
  const remote = {
    type: 'streamable-http',
    url: `${registry.address}/{team}/mcp?key={key}`,
    variables: { team: { isRequired: true }, key: { isSecret: true } },
    headers: [{ name: 'Authorization', value: 'Bearer {token}', isSecret: true, variables: { token: {} } }],
  }
  registry.publish({ name: 'test.example/hosted', remotes: [remote] })
  const { id } = await call('install.open', listed('test.example/hosted'))
  const answers = { 'url team': ['a b'], 'url key': ['x&y'], 'header Authorization token': ['t0ken'] }
  const preview = await call('install.preview', { id, answers })
  expect(preview.entry.url).toBe(`${registry.address}/a%20b/mcp?key=\${secret:new}`)
  await call('install.confirm', { id, answers, name: 'hosted' })
  expect(JSON.parse(JSON.stringify(entry('hosted')).replace(/secret:[\w-]+/g, 'secret:new'))).toEqual(
    preview.entry,
  )
  expect(secrets()).toEqual(['x%26y', 't0ken'])

  const moved = await startRegistry()
  onTestFinished(moved.close)
  registry.publish({
    name: 'test.example/hosted',
    version: '2.0.0',
    remotes: [{ ...remote, url: moved.address }],
  })
  const { warnings } = await call('install.open', { from: 'latest', name: 'hosted' })
  expect(warnings).toContainEqual({ code: 'install-address-changed', values: { host: moved.address } })
  expect(moved.requests).toEqual([])
})

test.each([
  { value: 'key ${env:PARLEY_TEST}' },
  { value: '{file:notes.txt}' },
  { value: '${secret:abc}' },
  { value: '%PATH%' },
  { value: '{a}{b}', variables: { a: { default: '{env' }, b: { default: ':PARLEY_TEST}' } } },
])('a listing cannot have a variable read at launch: $value', async (header) => {
  const { install, entry, registry, listed } = await open()
  const remotes = [{ type: 'sse', url: `${registry.address}/sse`, headers: [{ name: 'X-Note', ...header }] }]
  registry.publish({ name: 'test.example/hosted', remotes })
  await refused(install(listed('test.example/hosted')), 'install-variable')
  expect(entry('hosted')).toBeUndefined()
})
