import { expect, test } from 'vitest'
import { exportServers } from './export'
import { previewImport } from './import/preview'
import { findPlainSecrets, moveSecrets } from './plain-secrets'
import { resolveEntry } from './variables'

const local = (rest) => ({ transport: 'stdio', command: 'owl', enabled: true, ...rest })
const remote = (rest) => ({ transport: 'http', url: 'https://a.example/mcp', enabled: true, ...rest })
const KEY = 'f00dfeed1234abcd'

const holders = [
  ...['OWL_API_KEY', 'githubToken', 'PGPASSWORD', 'AK', 'CLIENT_SECRET', 'DB_PASS'].map((name) =>
    local({ env: { [name]: KEY } }),
  ),
  local({ env: { DATABASE_URL: `postgres://me:${KEY}@db.example/main` } }),
  local({ env: { CONNECTION: `Server=db;Password=${KEY};Encrypt=true` } }),
  local({ env: { EXTRA: `{"Authorization": "Bearer ${KEY}", "Version": "1"}` } }),
  local({ args: ['--api-key', KEY, '--port', '80'] }),
  local({ args: [`--token=${KEY}`] }),
  local({ args: ['-e', `OWL_TOKEN=${KEY}`] }),
  local({ args: ['--header', `Authorization: Bearer ${KEY}`] }),
  local({ args: [`--header=X-Api-Key: ${KEY}`] }),
  local({ args: [`https://a.example/sse?key=${KEY}`] }),
  remote({ headers: { Authorization: `Bearer ${KEY}`, Accept: 'text/plain' } }),
  remote({ headers: { 'X-Api-Key': KEY } }),
  remote({ url: `https://a.example/mcp?lang=zh&apiKey=${KEY}` }),
  remote({ url: `https://mcp.hosted.example/${KEY}/mcp` }),
]

test.each(holders)(
  'the secret in %j is found, moves to the store and comes back at launch',
  async (entry) => {
    expect(findPlainSecrets(entry).map(({ value }) => value)).toEqual([KEY])
    const stored = []
    const moved = await moveSecrets(entry, async (value) => `\${secret:${stored.push(value) - 1}}`)
    expect(JSON.stringify(moved)).toBe(JSON.stringify(entry).replace(KEY, '${secret:0}'))
    expect(findPlainSecrets(moved)).toEqual([])
    const scope = { env: {}, home: '', platform: 'linux', secret: async (id) => stored[id] }
    expect(await resolveEntry(moved, scope)).toEqual(entry)
  },
)

test.each(holders)('the export of %j has no secret, and importing it asks for one', async (entry) => {
  const text = exportServers({ owl: entry })
  expect(text).not.toContain(KEY)
  expect(exportServers({ owl: await moveSecrets(entry, async () => '${secret:id}') })).toBe(text)
  expect(previewImport(text).servers[0].needs).toMatchObject([{ secret: true }])
})

test.each(['me:pa55', 'YWJj=='])('all of %s is the value of the flag before it', (value) => {
  expect(findPlainSecrets(local({ args: ['--auth', value] }))).toEqual([{ field: 'args', key: '1', value }])
})

test('a key that announces itself is found under any name', () => {
  const value = `ghp_${KEY}`
  expect(findPlainSecrets(local({ args: [value] }))).toEqual([{ field: 'args', key: '0', value }])
})

test.each([
  local({
    env: {
      MAX_TOKENS: '4096',
      KEY_FILE: '/keys/a',
      AUTH: 'true',
      TOKEN: '${env:T}',
      API_KEY: 'YOUR_KEY',
      PASSWORD: '',
      MONKEY: 'yes-please',
    },
  }),
  local({ env: { GOOGLE_APPLICATION_CREDENTIALS: '/keys/me.json', AUTHOR: 'Someone', PATH: '/bin' } }),
  local({
    args: [
      '--no-auth',
      'server.js',
      '--token',
      '--verbose',
      '-e',
      'OWL_TOKEN',
      'https://a.example/documentation/mcp',
    ],
  }),
])('nothing is secret in %j', (entry) => {
  expect(findPlainSecrets(entry)).toEqual([])
})

test('an export is standard JSON', () => {
  const text = exportServers({ owl: local({ args: ['C:\\new'], enabled: false }), web: remote() })
  expect(JSON.parse(text)).toEqual({
    mcpServers: {
      owl: { command: 'owl', args: ['C:\\new'], disabled: true },
      web: { type: 'http', url: 'https://a.example/mcp' },
    },
  })
})
