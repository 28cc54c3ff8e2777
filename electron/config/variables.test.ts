import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { expandText, resolveEntry, secretValues } from './variables'

const scope = {
  env: { KEY: 'k3y', EMPTY: '', TRICK: '${KEY}', PATH: '/bin' },
  home: '/home/me',
  platform: 'linux',
  secret: async (id) => ({ one: 'stored-value', odd: 'YOUR_API_KEY' })[id],
}
const windows = {
  ...scope,
  platform: 'win32',
  home: 'C:\\Users\\我',
  env: { AppData: 'C:\\Data', TOOLS: 'D:\\t' },
}
const local = (rest) => ({ transport: 'stdio', command: 'owl', enabled: true, ...rest })
const remote = (rest) => ({ transport: 'http', url: 'https://a.example/mcp', enabled: true, ...rest })
const problemOf = (promise) =>
  promise.then(
    () => undefined,
    (error) => error.problem,
  )

test.each([
  ['${KEY} ${env:KEY} {env:KEY}', 'k3y k3y k3y'],
  ['${NONE:-https://a.example}/mcp', 'https://a.example/mcp'],
  ['${EMPTY:-d} ${KEY:-d} [${EMPTY}] ${NONE:-${KEY}}', 'd k3y [] k3y'],
  ['${userHome}${/}a${pathSeparator}b', '/home/me/a/b'],
  ['Bearer ${secret:one}', 'Bearer stored-value'],
  ['~/notes', '/home/me/notes'],
  ['--dir=~/notes', '--dir=/home/me/notes'],
  ['%USERPROFILE%/a', '/home/me/a'],
  ['${TRICK}', '${KEY}'],
])('%s expands', async (text, expected) => {
  expect(await expandText(text, scope)).toBe(expected)
})

test.each(['pa$KEY', '$KEY', '~other', 'a~/b', '%E4%BD%A0%ABC%', "LIKE '%temp%'", '${1%.*}', '{"env":"a"}'])(
  '%s is left alone',
  async (text) => {
    expect(await expandText(text, scope)).toBe(text)
    expect(await expandText(text, windows)).toBe(text)
  },
)

test('names ignore case on Windows only', async () => {
  expect(await expandText('%appdata%\\a;%TOOLS%;${APPDATA}${/};${HOME}', windows)).toBe(
    'C:\\Data\\a;D:\\t;C:\\Data\\;C:\\Users\\我',
  )
  expect(await problemOf(expandText('${key}', scope))).toEqual({
    code: 'variable-unset',
    values: { name: 'key' },
  })
})

test.each([
  [local({ args: ['${env:NONE}'] }), 'variable-unset', 'NONE'],
  [local({ args: ['%APPDATA%\\a'] }), 'variable-unset', 'APPDATA'],
  [local({ env: { A: '${B}', B: '${A}' } }), 'variable-unset', 'A'],
  [local({ env: { A: '${secret:gone}' } }), 'secret-missing', 'gone'],
  [local({ args: ['${input:region}'] }), 'placeholder-unfilled', 'region'],
  [local({ cwd: '${workspaceFolder}' }), 'placeholder-unfilled', 'workspaceFolder'],
  [local({ args: ['C:\\Users\\YOUR_USERNAME\\a.db'] }), 'placeholder-unfilled', 'YOUR_USERNAME'],
  ...['{AK}', 'xxx', '<api-key>', 'your-api-key', 'YOUR_KEY', '你的密钥'].map((value) => [
    local({ env: { MAP_KEY: value } }),
    'placeholder-unfilled',
    'MAP_KEY',
  ]),
  [remote({ url: 'https://a.example/<实例id>/mcp' }), 'placeholder-unfilled', '实例id'],
  [remote({ headers: { 'X-Name': '小明' } }), 'header-value-invalid', 'X-Name'],
  [remote({ headers: { 'X-Name': 'a\nb' } }), 'header-value-invalid', 'X-Name'],
  [remote({ headers: { 'X Name': 'a' } }), 'header-name-invalid', 'X Name'],
])('%j does not start', async (entry, code, name) => {
  expect(await problemOf(resolveEntry(entry, scope))).toMatchObject({ code, values: { name } })
})

test.each([
  { args: ['--format', '{name}', '<html>', '{"a":1}', '*.{ts,js}', 'mcp[cli]', '(?<year>\\d{4})', 'xxx'] },
  {
    args: [
      '/srv/your-project/index.js',
      '/home/username/a',
      'path/to/real',
      'your-app',
      'https://a.example/users/{id}',
    ],
  },
  { args: ['https://a.example/{version}/api', '--template=https://a.example/{id}'] },
  {
    env: {
      PASSWORD: 'changeme',
      API_KEY: 'a{b}c<d>xxx',
      FROM: 'Me <me@a.example>',
      TEMPLATE: '{date}',
      URL: 'https://a.example/{z}',
    },
  },
  { env: { PROMPT: 'Do your best', GREETING: '你的助手', TOKEN: 'sk-9f-xxx-Qa7' } },
])('real values are not taken for placeholders: %j', async (rest) => {
  expect(await resolveEntry(local(rest), scope)).toEqual(local(rest))
})

test('a stored value is never taken for a placeholder', async () => {
  expect((await resolveEntry(local({ env: { KEY: '${secret:odd}' } }), scope)).env).toEqual({
    KEY: 'YOUR_API_KEY',
  })
})

test('the entry’s own variables come first, and may extend the outer ones', async () => {
  const env = { AUTH: 'Bearer ${KEY}', KEY: 'own', PATH: '/opt:${PATH}' }
  expect(await resolveEntry(local({ args: ['Authorization:${AUTH}'], env }), scope)).toEqual(
    local({ args: ['Authorization:Bearer own'], env: { AUTH: 'Bearer own', KEY: 'own', PATH: '/opt:/bin' } }),
  )
})

test('files supply variables and values', async () => {
  const home = mkdtempSync(join(tmpdir(), 'parley-variables-'))
  onTestFinished(() => rmSync(home, { recursive: true }))
  writeFileSync(join(home, '.env'), '\ufeffA="from file"\r\n# note\r\nB=loses\r\n')
  writeFileSync(join(home, 'key.txt'), 'file-key\n')
  const here = { ...scope, home, platform: process.platform }
  const entry = local({ cwd: '~', envFile: '.env', args: ['${A}'], env: { B: '${file:~/key.txt}' } })
  expect(await resolveEntry(entry, here)).toEqual(
    local({ cwd: home, args: ['from file'], env: { A: 'from file', B: 'file-key' } }),
  )
  expect(await problemOf(resolveEntry({ ...entry, envFile: 'none' }, here))).toMatchObject({
    code: 'file-unreadable',
  })
})

test('the values to mask are the stored secrets, whatever their name, and the plain ones', async () => {
  const entry = local({
    args: ['--mode', 'fast', '${secret:one}'],
    env: { DB_PASSWORD: 'hunter22', DEBUG: 'true' },
  })
  expect(secretValues(await resolveEntry(entry, scope))).toEqual(['stored-value', 'hunter22'])
})
