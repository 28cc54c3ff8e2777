import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createSecrets, secretIds } from '../config/secrets'
import { openSettingsFile } from '../config/settings-file'
import { providerHandlers } from './providers'

const TWO_PROVIDERS = `{
  "providers": {
    "a": { /* mine */ "baseUrl": "a.test", "models": ["m", "org/n"], "note": 1 },
    "b": { "baseUrl": "b.test", "models": ["x"] }
  },
  "defaultModel": "a/org/n"
}`

function open(text = TWO_PROVIDERS) {
  const folder = mkdtempSync(join(tmpdir(), 'parley-providers-'))
  const path = join(folder, 'settings.json')
  writeFileSync(path, text)
  const settings = openSettingsFile(path, 'en', () => {})
  onTestFinished(() => {
    settings.close()
    rmSync(folder, { recursive: true })
  })
  const secrets = createSecrets(join(folder, 'secrets.json'), { available: async () => false })
  secrets.keepIn('memory')
  const chats = [{ id: '1', model: 'a/m' }, { id: '2', model: 'b/x' }, { id: '3' }]
  const assistants = { renameProvider: vi.fn() }
  const handlers = providerHandlers({
    settings,
    secrets,
    hub: { state: { chats } },
    chats: {
      update: (patch) =>
        Object.assign(
          chats.find(({ id }) => id === patch.id),
          patch,
        ),
    },
    assistants,
    home: folder,
    mcpFile: { config: { entries: {} } },
  })
  function edit(savedId, patch, id = savedId) {
    const { id: _, ...view } = settings.view.providers.find((provider) => provider.id === savedId)
    return handlers['providers.save']({ id, draft: { ...view, savedId, ...patch } })
  }
  const stored = async () => Promise.all((await secrets.ids()).map((id) => secrets.get(id)))
  return { settings, secrets, handlers, chats, assistants, edit, stored, path, folder }
}

test('a rename carries along the default, the chats, comments and unknown keys', async () => {
  const { edit, chats, assistants, path } = open()
  await edit('a', {}, 'c')
  expect(readFileSync(path, 'utf8')).toBe(TWO_PROVIDERS.replace('"a"', '"c"').replace('a/org', 'c/org'))
  expect(chats.map(({ model }) => model)).toEqual(['c/m', 'b/x', undefined])
  expect(assistants.renameProvider.mock.calls).toEqual([['a', 'c']])
  await expect(edit('c', {}, 'b')).rejects.toMatchObject({ problem: { code: 'provider-name-taken' } })
})

test('the default moves only when its model is removed', async () => {
  const { edit, handlers, settings } = open()
  await edit('b', { models: ['x', 'y'] })
  expect(settings.current.defaultModel).toBe('a/org/n')
  await edit('a', { models: ['m'] })
  expect(settings.current.defaultModel).toBe('a/m')
  await handlers['providers.remove']('a')
  expect(settings.current.defaultModel).toBe('b/x')
  await handlers['providers.remove']('b')
  expect(settings.current).toEqual({ providers: {} })
})

test('a secret lasts exactly as long as something refers to it', async () => {
  const { edit, handlers, settings, stored } = open()
  await edit('a', { keys: ['one', ' two ', ''], headers: [{ name: 'X-Token', value: 'three' }] })
  expect(await stored()).toEqual(['one', 'two', 'three'])
  await edit('a', { keys: [{ kept: 1 }, 'four'], headers: [] })
  expect(await stored()).toEqual(['two', 'four'])
  await edit('b', { keys: [settings.current.providers.a.apiKey[0]] })
  await handlers['providers.remove']('a')
  expect(await stored()).toEqual(['two'])
})

test('a save that fails leaves the old secret and no new one', async () => {
  const { edit, stored, path } = open()
  await edit('a', { keys: ['old'] })
  writeFileSync(path, '{')
  await expect(edit('a', { keys: ['new'] })).rejects.toMatchObject({ problem: { code: 'settings-syntax' } })
  expect(await stored()).toEqual(['old'])
})

test('tells which stored values are gone', async () => {
  const { edit, handlers, secrets, settings } = open()
  await edit('a', { keys: ['one', 'two'], headers: [{ name: 'X-Token', value: 'three' }] })
  const { apiKey, headers } = settings.current.providers.a
  await secrets.remove(secretIds(apiKey[1] + headers['X-Token']))
  expect(await handlers['providers.forgotten']('a')).toEqual([1, 'X-Token'])
})

test('a value with a variable in it is saved as typed', async () => {
  const { edit, settings, stored } = open()
  await edit('a', { keys: ['${env:KEY}'], headers: [{ name: 'Cookie', value: 'session=${env:ID}' }] })
  expect(settings.current.providers.a).toMatchObject({
    apiKey: '${env:KEY}',
    headers: { Cookie: 'session=${env:ID}' },
  })
  expect(await stored()).toEqual([])
})

test('a key stays while an invalid server entry or an undo needs it', async () => {
  const { edit, handlers, settings, secrets, stored, folder } = open()
  await edit('a', { keys: ['in-an-invalid-entry'] })
  await edit('b', { keys: ['in-an-undo'] })
  const { a, b } = settings.current.providers
  writeFileSync(join(folder, 'mcp.json'), JSON.stringify({ mcpServers: { bad: { env: { KEY: a.apiKey } } } }))
  secrets.hold(b.apiKey)
  await handlers['providers.remove']('a')
  await handlers['providers.remove']('b')
  expect(await stored()).toEqual(['in-an-invalid-entry', 'in-an-undo'])
})
