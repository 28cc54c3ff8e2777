import { expect, test } from 'vitest'
import { formatCommandLine } from './command-line'
import { fillNeeds, findNeeds } from './needs'

const local = (rest) => ({ transport: 'stdio', command: 'owl', enabled: true, ...rest })
const names = (entry) => findNeeds(entry).map(({ name }) => name)

test.each([
  'xxx',
  'XXXXXXXX',
  'sk-xxxxxx',
  'ghp_xxxx',
  'xxxx-xxxx-xxxx',
  '****',
  'sk-...',
  '{AK}',
  '{{key}}',
  '<api key>',
  '<YOUR_KEY>',
  '[YOUR_KEY]',
  '[API_KEY]',
  'YOUR_KEY',
  'your-api-key',
  'your_api_key_here',
  'sk-your-key',
  'yourApiKey',
  'Your API Key',
  'API_KEY_HERE',
  'REPLACE_ME',
  'changeme',
  'TODO',
  '您在高德官网上申请的key',
  '你的 API Key',
  '请填写密钥',
  '<你的密钥>',
  '【你的密钥】',
  '${YOUR KEY}',
  'API_KEY',
  'api_key',
  'my-api-key',
  '自己的key',
  '高德地图API Key',
  'API密钥',
  '改成自己的',
  'ABCxxxxxxxx',
  'ghp_1234****5678',
  'your.email@company.com',
])('%s in a variable is asked for by the variable’s name, and replaced whole', (value) => {
  const entry = local({ env: { OWL_KEY: value } })
  expect(findNeeds(entry)).toEqual([{ name: 'OWL_KEY', placeholder: value, secret: true }])
  expect(fillNeeds(entry, { OWL_KEY: '$& real' }).env).toEqual({ OWL_KEY: '$& real' })
})

test.each([
  ['C:\\Users\\YOUR_USERNAME\\a.db', 'YOUR_USERNAME', 'C:\\Users\\A\\a.db'],
  ['/Users/username/Desktop', 'username', '/Users/A/Desktop'],
  ['D:\\你的用户名\\a', '你的用户名', 'D:\\A\\a'],
  ['/ABSOLUTE/PATH/TO/weather', '/ABSOLUTE/PATH/TO/weather', 'A'],
  ['C:\\path\\to\\your\\a.js', 'C:\\path\\to\\your\\a.js', 'A'],
  ['--dir=path/to/x', '--dir=path/to/x', '--dir=A'],
  ['<path-to-repo>/a.js', 'path-to-repo', 'A/a.js'],
  ['--key=<api-key>', 'api-key', '--key=A'],
  ['--token=YOUR_TOKEN', 'YOUR_TOKEN', '--token=A'],
  ['https://a.example/sse?key=xxx&b=1', 'xxx', 'https://a.example/sse?key=A&b=1'],
  ['${workspaceFolder}/a', 'workspaceFolder', 'A/a'],
  ['${input:a}-${input:a}', 'a', 'A-A'],
])('the argument %s needs %s', (argument, name, filled) => {
  const entry = local({ args: [argument] })
  expect(names(entry)).toEqual([name])
  expect(fillNeeds(entry, { [name]: 'A' }).args).toEqual([filled])
})

test.each([
  '${HOME}',
  '${env:YOUR_KEY}',
  '${A:-xxx}',
  '{env:KEY}',
  '${file:~/path/to/key}',
  '$YOUR_KEY',
  '%YOUR_KEY%',
  '${secret:1}',
  '',
  'mcp[cli]',
  '{"a": 1}',
  '*.{ts,js}',
  '\\d{3}',
  '<b>a</b>',
  'Me <me@a.example>',
  'a<b',
  './...',
  'src/**',
  'boxxxer',
  'yourkit',
  'pkg>=1,<2',
])('%s needs nothing', (text) => {
  expect(names(local({ args: [text], env: { NAME: text } }))).toEqual([])
})

test('a header keeps its scheme, and an unanswered need keeps its placeholder', () => {
  const entry = {
    transport: 'http',
    url: 'https://a.example/<constructor>',
    headers: { Authorization: 'Bearer <token>' },
    enabled: true,
  }
  expect(findNeeds(entry).map(({ name, secret }) => [name, secret])).toEqual([
    ['Authorization', true],
    ['constructor', false],
  ])
  expect(fillNeeds(entry, { Authorization: 't' })).toEqual({
    ...entry,
    headers: { Authorization: 'Bearer t' },
  })
})

test('an answer stays one value in a query', () => {
  const entry = { transport: 'auto', url: 'https://a.example/mcp?key=<key>&lang=zh', enabled: true }
  expect(new URL(fillNeeds(entry, { key: 'a+b&c#d%2F' }).url).searchParams.get('key')).toBe('a+b&c#d/')
})

test('a command line shows where each argument ends, and hides no character', () => {
  const entry = local({ command: 'C:\\My Tools\\owl.exe', args: ['', 'a&b', 'say "hi"', 'x\u202ey', 'a\nb'] })
  expect(formatCommandLine(entry)).toBe(
    String.raw`"C:\My Tools\owl.exe" "" "a&b" 'say "hi"' x\u{202e}y "a\u{a}b"`,
  )
})
