import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { openMcpFile } from '../config/mcp-file'
import { createSecrets, secretIds } from '../config/secrets'
import { serverEditHandlers } from './server-edits'

const withKey = (key) => ({ transport: 'stdio', command: 'run', env: { API_KEY: key }, enabled: true })

function open() {
  const home = mkdtempSync(join(tmpdir(), 'parley-edits-'))
  const mcpFile = openMcpFile(join(home, 'mcp.json'), () => {})
  const openSecrets = () => createSecrets(join(home, 'secrets.json'), { available: async () => false })
  const secrets = openSecrets()
  secrets.keepIn('file')
  onTestFinished(() => {
    mcpFile.close()
    rmSync(home, { recursive: true })
  })
  const start = (opened = openSecrets()) =>
    serverEditHandlers({
      home,
      mcpFile,
      secrets: opened,
      settings: { current: {} },
      signIns: { async sweep() {} },
    })
  const stored = async () => Promise.all((await secrets.ids()).map((id) => secrets.get(id)))
  return { home, mcpFile, secrets, start, stored, calls: start(secrets) }
}

test('a secret outlasts a removal that can be undone, but not the next run', async () => {
  const { calls, start, stored } = open()
  await calls['servers.save']({ name: 'one', entry: withKey('first-key') })
  await calls['servers.remove']('one')
  await calls['servers.tidy']()
  expect(await stored()).toEqual(['first-key'])
  await start()['servers.tidy']()
  expect(await stored()).toEqual([])
})

test('a secret stays if settings.json uses it, even broken, or if no edit made here dropped it', async () => {
  const { home, calls, mcpFile, secrets, stored } = open()
  await secrets.store('of-something-else')
  await calls['servers.save']({ name: 'shared', entry: withKey('shared-key') })
  await calls['servers.save']({ name: 'outside', entry: withKey('outside-key') })
  writeFileSync(join(home, 'settings.json'), `{ "apiKey": "${mcpFile.config.entries.shared.env.API_KEY}`)
  await calls['servers.tidy'](await calls['servers.remove']('shared'))
  await calls['servers.undoRemoval'](await calls['servers.remove']('outside'))
  await calls['servers.tidy']()
  rmSync(join(home, 'mcp.json'))
  await calls['servers.tidy']()
  expect(await stored()).toEqual(['of-something-else', 'shared-key', 'outside-key'])
})

test('a refused import changes nothing and leaves no secret behind', async () => {
  const { calls, mcpFile, stored } = open()
  const entry = { transport: 'stdio', command: 'run', enabled: true }
  await calls['servers.save']({ name: 'one', entry })
  await calls['servers.save']({ name: 'taken', entry })
  const { text } = mcpFile.config
  const refused = calls['servers.import']([
    { name: 'one', previous: { name: 'one', entry }, entry: withKey('new-key'), answers: [] },
    { name: 'taken', entry, answers: [] },
  ])
  await expect(refused).rejects.toMatchObject({ problem: { code: 'entry-name-taken' } })
  await calls['servers.tidy']()
  expect(mcpFile.config.text).toBe(text)
  expect(await stored()).toEqual([])
})

test('a secret answer is escaped for a query, and a variable is kept as one', async () => {
  const { calls, mcpFile, secrets } = open()
  const remote = { transport: 'auto', url: 'http://127.0.0.1/mcp?key=<api-key>', enabled: true }
  await calls['servers.import']([
    { name: 'remote', entry: remote, answers: [{ name: 'api-key', value: 'a+b&c', secret: true }] },
    {
      name: 'local',
      entry: withKey('xxx'),
      answers: [{ name: 'API_KEY', value: '${env:MINE}', secret: true }],
    },
  ])
  const { entries } = mcpFile.config
  expect(await secrets.get(secretIds(entries.remote.url)[0])).toBe('a%2Bb%26c')
  expect(entries.local.env).toEqual({ API_KEY: '${env:MINE}' })
})
