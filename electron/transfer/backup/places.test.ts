import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { problemOf, temporaryFolder } from '../../../e2e/fixtures/harness'
import { serveHttp } from '../../../e2e/fixtures/plain-http'
import { openComputer } from '../../../e2e/support/transfer/computer'
import { findRclone } from '../../../e2e/support/transfer/rclone'
import { startWebDav } from '../../../e2e/support/transfer/webdav-server'

const [USER, PASSWORD] = ['me@example.com', '密码:pass word']
const MINUTE = 60_000

afterEach(() => void vi.useRealTimers())

const webDav = (url, password = PASSWORD) => ({ place: { kind: 'webdav', url, user: USER }, password })

async function mock() {
  const server = await startWebDav(USER, PASSWORD)
  onTestFinished(server.close)
  return server
}

async function rclone(skip) {
  const program = await findRclone()
  if (!program) skip('rclone is not installed: put it on PATH, or name it in PARLEY_RCLONE')
  const options = ['--addr', '127.0.0.1:0', '--user', USER, '--pass', PASSWORD, '--config', '']
  const child = spawn(program, ['serve', 'webdav', temporaryFolder(), ...options], {
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  onTestFinished(async () => {
    if (child.kill()) await once(child, 'exit')
  })
  for await (const line of createInterface(child.stderr)) {
    const url = /http:\/\/127\.0\.0\.1:\d+\//.exec(line)?.[0]
    if (url) return url
  }
  throw new Error('rclone ended without serving')
}

const places = {
  'a folder': async () => ({ place: { kind: 'folder', path: temporaryFolder() } }),
  'a strict WebDAV server': async () => webDav(`${(await mock()).url}我的 备份/Parley`),
  rclone: async (skip) => webDav(`${await rclone(skip)}我的 备份/Parley`),
}

test.for(Object.keys(places))(
  '%s keeps the newest backups of each computer, and restores',
  // Enough to install rclone the first time.
  { timeout: 150_000 },
  async (name, { skip }) => {
    const place = await places[name](skip)
    const [desk, laptop] = [openComputer(), openComputer()]
    vi.useFakeTimers({ toFake: ['Date'] })
    for (const computer of [desk, laptop]) await computer.call('backup.save', { ...place, keep: 2 })
    expect(await desk.call('backup.list')).toEqual([])
    for (const [day, computer] of [laptop, desk, desk, desk].entries()) {
      vi.setSystemTime(Date.UTC(2026, 0, day + 1))
      computer.add('Diary', `Day ${day + 1}`, Date.now())
      await computer.call('backup.now')
    }
    const stored = await laptop.call('backup.list')
    expect(stored.map((backup) => backup.name.slice(7, 15))).toEqual(['20260104', '20260103', '20260101'])

    const fresh = openComputer()
    await fresh.call('backup.save', place)
    await fresh.apply(await fresh.call('transfer.open', { backup: stored[0].name }))
    expect(fresh.texts('Diary')).toEqual(['Day 2', 'Day 3', 'Day 4'])
    expect(await problemOf(fresh.call('transfer.open', { backup: '../parley.db' }))).toEqual({
      code: 'input-invalid',
    })
    expect(desk.read('backup.json') + JSON.stringify(await desk.call('backup.view'))).not.toContain(PASSWORD)
  },
)

test.each([
  ['PROPFIND', 401, 'webdav-login'],
  ['PROPFIND', 200, 'webdav-refused'],
  ['PUT', 301, 'webdav-refused'],
  ['PUT', 507, 'webdav-full'],
  ['PUT', 201, 'webdav-incomplete'],
  ['PUT', 0, 'webdav-unreachable'],
])('%s answered with %i and nothing else is %s, and removes no backup', async (method, status, code) => {
  const [server, computer] = [await mock(), openComputer()]
  vi.useFakeTimers({ toFake: ['Date'], now: 0 })
  await computer.call('backup.save', { ...webDav(server.url), keep: 1 })
  await computer.call('backup.now')
  const before = [...server.files.keys()]
  vi.setSystemTime(MINUTE)
  server.fault = (asked, response) =>
    asked === method && (status ? response.writeHead(status, { location: '/' }).end() : response.destroy())
  expect(await problemOf(computer.call('backup.now'))).toMatchObject({ code })
  expect([...server.files.keys()]).toEqual(before)
  expect(readdirSync(join(computer.home, 'transfer'))).toEqual([])
})

test('a download follows a redirect to another host, which is not given the password', async () => {
  const [server, computer, fresh] = [await mock(), openComputer(), openComputer()]
  const drive = await serveHttp((_request, response) => response.end([...server.files.values()][0]))
  onTestFinished(drive.close)
  for (const each of [computer, fresh]) await each.call('backup.save', webDav(server.url))
  computer.add('Diary', 'Kept', 1)
  await computer.call('backup.now')
  server.fault = (method, response) =>
    method === 'GET' && response.writeHead(302, { location: drive.origin }).end()
  const [{ name }] = await fresh.call('backup.list')
  await fresh.apply(await fresh.call('transfer.open', { backup: name }))
  expect(fresh.texts('Diary')).toEqual(['Kept'])
  expect(drive.seen.map(({ headers }) => headers.authorization)).toEqual([undefined])
})

test('a folder that turns out to be there already is used', async () => {
  const [server, computer] = [await mock(), openComputer()]
  await computer.call('backup.save', webDav(server.url))
  server.fault = (method, response) =>
    method === 'PROPFIND' && !server.requests.includes('MKCOL') && response.writeHead(404).end()
  await computer.call('backup.now')
  expect([server.requests.includes('MKCOL'), server.files.size]).toEqual([true, 1])
})

test('an upload that hangs can be cancelled', async () => {
  const [server, computer] = [await mock(), openComputer()]
  await computer.call('backup.save', webDav(server.url))
  server.fault = (method) => method === 'PUT'
  const backingUp = problemOf(computer.call('backup.now'))
  await expect.poll(() => server.requests).toContain('PUT')
  await computer.call('transfer.cancel')
  expect(await backingUp).toEqual({ code: 'transfer-cancelled' })
})

test('a saved password does not follow the address to another server', async () => {
  const [first, second, computer] = [await mock(), await mock(), openComputer()]
  await computer.call('backup.save', webDav(first.url))
  await computer.call('backup.save', { place: webDav(`${first.url}other`).place })
  expect(await computer.call('backup.list')).toEqual([])
  await computer.call('backup.save', { place: webDav(second.url).place })
  expect(await problemOf(computer.call('backup.list'))).toMatchObject({ code: 'webdav-login' })
  expect(computer.read('secrets.json')).toBe('{}')
})

test('a password that is dropped stays in the keychain while a server refers to it', async () => {
  const computer = openComputer()
  await computer.call('backup.save', webDav('http://127.0.0.1:9/'))
  const { password } = JSON.parse(computer.read('backup.json'))
  const entry = { transport: 'stdio', command: 'run', env: { PASSWORD: password }, enabled: false }
  await computer.call('servers.save', { name: 'files', entry })
  await computer.call('backup.save', { password: '' })
  expect(Object.keys(JSON.parse(computer.read('secrets.json')))).toEqual([password.slice(9, -1)])
})

test("a backup clears away what a killed one left, but not another computer's", async () => {
  const [path, computer] = [temporaryFolder(), openComputer()]
  await computer.call('backup.save', { place: { kind: 'folder', path } })
  const { device } = JSON.parse(computer.read('backup.json'))
  for (const owner of [device, 'other']) writeFileSync(join(path, `parley-1-${owner}.zip.partial`), 'PK')
  await computer.call('backup.now')
  const [{ name }] = await computer.call('backup.list')
  expect(readdirSync(path).toSorted()).toEqual(['parley-1-other.zip.partial', name])
})

test('a backup that fails leaves no file, and a broken backup.json is not overwritten', async () => {
  const [path, computer] = [temporaryFolder(), openComputer()]
  await computer.call('backup.save', { place: { kind: 'folder', path } })
  computer.add('Odd', 'Text', 1, { attachments: [{ blob: '..' }] })
  expect(await problemOf(computer.call('backup.now'))).toMatchObject({ code: 'file-unwritable' })
  expect(readdirSync(path)).toEqual([])
  writeFileSync(join(computer.home, 'backup.json'), '{"keep":')
  expect(await problemOf(computer.call('backup.save', {}))).toMatchObject({ code: 'backup-settings' })
  expect(computer.read('backup.json')).toBe('{"keep":')
})

test('the schedule runs only with a window and when due, and reports and retries a failure', async () => {
  vi.useFakeTimers({ toFake: ['Date', 'setInterval', 'clearInterval'] })
  const [server, unused] = [await mock(), await mock()]
  const [computer, commandLine, byHand] = [openComputer(), openComputer({ hasWindow: false }), openComputer()]
  await computer.call('backup.save', { ...webDav(server.url), everyHours: 24 })
  await commandLine.call('backup.save', { ...webDav(unused.url), everyHours: 1 })
  await byHand.call('backup.save', webDav(unused.url))
  async function after(minutes) {
    vi.setSystemTime(Date.now() + (minutes - 1) * MINUTE)
    await vi.advanceTimersByTimeAsync(MINUTE)
    while (await computer.call('transfer.progress')) await new Promise(setImmediate)
    return [server.files.size, (await computer.call('backup.view')).problem?.code]
  }

  expect(await after(1)).toEqual([1, undefined])
  expect(await after(23 * 60)).toEqual([1, undefined])
  server.fault = (_, response) => response.writeHead(503).end()
  expect(await after(60)).toEqual([1, 'webdav-refused'])
  server.fault = () => false
  expect(await after(29)).toEqual([1, 'webdav-refused'])
  expect(await after(1)).toEqual([2, undefined])
  expect(unused.requests).toEqual([])
})
