import fc from 'fast-check'
import { expect, test } from 'vitest'
import { findNeeds } from '@shared/needs'
import { exportServers } from './export'
import { checkConfig } from './import/check'
import { readImport } from './import/read-import'
import { addEntries, saveEntry } from './mcp-edits'
import { readMcpText } from './mcp-text'
import { moveSecrets } from './plain-secrets'
import { resolveEntry, secretValues } from './variables'

const url = 'https://mcp.example/mcp'
const fileWith = (fields) => JSON.stringify({ mcpServers: { one: { url, ...fields } } }, null, 2)
const entryIn = (text) => readMcpText(text).servers.get('one').entry
const remote = (oauth) => ({ transport: 'auto', enabled: true, url, oauth })

test.each([
  ['VS Code', { oauth: { clientId: 'app' } }, { clientId: 'app' }],
  [
    'Cursor',
    { auth: { CLIENT_ID: 'app', CLIENT_SECRET: 'hush', scopes: ['a', 'b'] } },
    { clientId: 'app', clientSecret: 'hush', scopes: ['a', 'b'] },
  ],
  [
    'Claude Code',
    { oauth: { clientId: 'app', callbackPort: 8080, scopes: 'a b' } },
    { clientId: 'app', callbackPort: 8080, scopes: ['a', 'b'] },
  ],
  [
    'OpenCode',
    { oauth: { clientId: '{env:ID}', clientSecret: '', scope: 'a:b c' } },
    { clientId: '{env:ID}', scopes: ['a:b', 'c'] },
  ],
  ['a switch', { oauth: false }, undefined],
])('reads the spelling of %s', (_host, fields, oauth) => {
  expect(entryIn(fileWith(fields)).oauth).toEqual(oauth)
})

test('reads the options of claude mcp add, and asks for the secret', () => {
  const line = `claude mcp add --transport http --client-id app --client-secret --callback-port 8080 one ${url}`
  const [{ entry }] = readImport(line).servers
  expect(entry.oauth).toMatchObject({ clientId: 'app', callbackPort: 8080 })
  expect(findNeeds(entry)).toMatchObject([{ name: 'clientSecret', secret: true }])
})

test.each([
  { callbackPort: 70_000 },
  { callbackPort: '80.5' },
  { grantType: 'password' },
  { clientId: ['a'] },
  { scopes: [{ a: 1 }] },
])('names the key and line of %j', (oauth) => {
  expect(checkConfig(fileWith({ oauth })).error).toEqual({
    line: 6,
    cause: expect.stringContaining(Object.keys(oauth)[0]),
  })
})

test('whatever is written is read back', () => {
  const word = fc.stringMatching(/^[\w:./"\\-]{1,12}$/)
  const settings = fc.record(
    {
      clientId: word,
      clientSecret: word,
      scopes: fc.array(word, { minLength: 1 }),
      grantType: fc.constantFrom('authorization_code', 'client_credentials'),
      callbackPort: fc.integer({ min: 1, max: 65_535 }),
    },
    { requiredKeys: ['clientId'] },
  )
  fc.assert(
    fc.property(settings, settings, (first, second) => {
      const text = addEntries('', { one: remote(first) })
      const previous = { name: 'one', entry: entryIn(text) }
      expect(previous.entry.oauth).toEqual(first)
      expect(entryIn(saveEntry(text, { name: 'one', entry: remote(second), previous })).oauth).toEqual(second)
    }),
  )
})

test('an edit leaves one spelling, and keeps what only another host reads', () => {
  const text = fileWith({ auth: { CLIENT_ID: 'old', enabled: true } })
  const change = {
    name: 'one',
    entry: remote({ clientId: 'new' }),
    previous: { name: 'one', entry: entryIn(text) },
  }
  expect(JSON.parse(saveEntry(text, change)).mcpServers.one).toEqual({
    url,
    auth: { clientId: 'new', enabled: true },
  })
})

test('the secret and the key go to the keychain, are masked in use, and are never exported', async () => {
  const plain = { clientId: 'app', clientSecret: 'hush-hush', privateKey: '-----BEGIN\nAAAA\n-----END' }
  const stored = []
  const entry = await moveSecrets(remote(plain), async (value) => `\${secret:${stored.push(value) - 1}}`)
  expect(entry.oauth).toEqual({ clientId: 'app', clientSecret: '${secret:0}', privateKey: '${secret:1}' })
  const resolved = await resolveEntry(entry, {
    env: {},
    home: '/',
    platform: 'linux',
    secret: async (id) => stored[id],
  })
  expect([resolved.oauth, secretValues(resolved)]).toEqual([plain, expect.arrayContaining(stored)])
  for (const one of [entry, remote(plain)]) {
    expect(JSON.parse(exportServers({ one })).mcpServers.one.oauth).toEqual({
      clientId: 'app',
      clientSecret: '<YOUR_CLIENTSECRET>',
      privateKey: '<YOUR_PRIVATEKEY>',
    })
  }
})
