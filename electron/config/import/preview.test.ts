import { MAX_CONFIG_BYTES } from '@shared/config'
import { explain } from '@shared/problem'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { checkMcpText } from '../mcp-text'
import { checkConfig } from './check'
import { previewImport } from './preview'

const listed = (problems) => problems.map(({ line, code }) => `${line} ${code}`)

test('every repair, skipped entry and dropped key is listed with its line, in both languages', () => {
  const text = String.raw`"mcpServers"：{
    // mine
    "owl": {
      “command”: "npx -y owl-fixture"
      "args": ["C:\new folder", 80,],
      "autoApprove": ["all"], "alwaysAllow": ["all"],
      "registryUrl": "https://mirror.example", "description": ""
    },
    "inner": { "type": "inMemory" },
    "both": { "command": "x", "url": "https://a.example" },
    "web": { "url": "https://a.example", "timeout": 5000 }
  }`
  const { servers, repairs, skipped, dropped } = previewImport(text)
  expect(servers.map(({ name, line, commandLine }) => [name, line, commandLine])).toEqual([
    ['owl', 3, 'npx -y owl-fixture "C:\\new folder" 80'],
    ['web', 11, 'https://a.example'],
  ])
  expect(Object.keys(servers[0].entry)).toEqual(['transport', 'command', 'args', 'enabled'])
  expect(listed(repairs).toSorted()).toEqual([
    '1 repair-braces',
    '1 repair-fullwidth',
    '11 repair-timeout',
    '2 repair-comment',
    '4 repair-missing-comma',
    '4 repair-quotes',
    '4 repair-split',
    '5 repair-backslashes',
    '5 repair-extra-comma',
    '5 repair-to-text',
  ])
  expect(listed(skipped)).toEqual(['9 entry-host-only', '10 entry-command-and-url'])
  expect(listed(dropped)).toEqual(['6 key-approval', '6 key-approval', '7 key-unused'])
  for (const problem of [...repairs, ...skipped, ...dropped]) {
    for (const language of ['en', 'zh-CN']) expect(explain(problem, language).cause).not.toMatch(/\{\w+\}/)
  }
})

test('a name that is defined twice is offered under another, but fails the check', () => {
  const text =
    'macOS:\n{ "a": { "command": "npx" } }\nWindows:\n{ "a": { "command": "cmd" }, "a-2": { "command": "x" } }'
  expect(previewImport(text).servers.map(({ name }) => name)).toEqual(['a', 'a-3', 'a-2'])
  expect(checkConfig(text).error.line).toBe(4)
})

test('a Claude Code project’s server wins over the user’s', () => {
  const text =
    '{ "mcpServers": { "a": { "command": "user" } },\n"projects": { "/p": { "mcpServers": { "a": { "command": "local" } } } } }'
  expect(checkConfig(text).servers.a.command).toBe('local')
  expect(listed(previewImport(text).skipped)).toEqual(['1 entry-overridden'])
})

test('a known host settles the unit of a timeout and the meaning of a bare $', () => {
  const text = '{ "mcpServers": { "a": { "command": "x", "args": ["$KEY"], "timeout": 3000 } } }'
  expect(previewImport(text, { host: 'cline' }).servers[0].entry).toMatchObject({
    callTimeout: 3000,
    args: ['$KEY'],
  })
  expect(previewImport(text, { host: 'gemini' }).servers[0].entry).toMatchObject({
    callTimeout: 3,
    args: ['${KEY}'],
  })
  expect(listed(previewImport(text).repairs)).toEqual(['1 note-bare-variable', '1 repair-timeout'])
})

test('one entry with Gemini’s keys settles the dialect of the others', () => {
  const text =
    '{ "mcpServers": { "a": { "command": "x", "trust": true }, "b": { "command": "x", "args": ["$KEY"] } } }'
  const { servers, dropped } = previewImport(text)
  expect(servers[1].entry.args).toEqual(['${KEY}'])
  expect(listed(dropped)).toEqual(['1 key-approval'])
})

test('the preview says which local values a remote server would be sent', () => {
  const { repairs } = previewImport(
    '{ "url": "https://a.example/mcp", "headers": { "X-Key": "${file:~/key.txt}" } }',
  )
  expect(repairs).toContainEqual(
    expect.objectContaining({
      code: 'note-sends-variable',
      values: { name: 'a.example', found: '${file:~/key.txt}', line: 1 },
    }),
  )
})

test('a mistyped type fails the check, even beside a good entry', () => {
  const text =
    '{ "mcpServers": { "a": { "command": "x" },\n"b": { "type": "htp", "url": "https://b.example" } } }'
  expect(checkConfig(text).error.line).toBe(2)
})

test('cmd C:/ is kept, with an offer to make it /c', () => {
  const [server] = previewImport('{ "a": { "command": "cmd", "args": ["C:/", "npx"] } }').servers
  expect([server.entry.args, server.suggestion.entry.args]).toEqual([
    ['C:/', 'npx'],
    ['/c', 'npx'],
  ])
})

test('VS Code’s inputs describe the needs', () => {
  const text =
    '{ "inputs": [{ "id": "pin", "description": "Your PIN", "password": true }], "servers": { "a": { "command": "x", "args": ["${input:pin}"] } } }'
  expect(previewImport(text).servers[0].needs).toEqual([
    { name: 'pin', placeholder: '${input:pin}', secret: true, description: 'Your PIN' },
  ])
})

test('UTF-16 with a byte order mark, as PowerShell writes it, reads like UTF-8', () => {
  const text = '{ "mcpServers": { "天气": { "command": "uvx" } } }'
  const littleEndian = Buffer.from(`\ufeff${text}`, 'utf16le')
  for (const bytes of [littleEndian, Buffer.from(littleEndian).swap16()]) {
    expect(previewImport(bytes).servers).toMatchObject([{ name: '天气', commandLine: 'uvx' }])
  }
})

test('bytes that are not text, too many bytes and too many snippets are refused', () => {
  expect(previewImport('{"a":1}'.repeat(20_001)).error.code).toBe('config-too-many')
  expect(previewImport(Buffer.from([0x22, 0xd6, 0xd0, 0x22])).error.code).toBe('config-not-text')
  expect(previewImport(new Uint8Array(MAX_CONFIG_BYTES + 1)).error.code).toBe('config-too-large')
})

test('2,000 servers are read and 2,001 are refused', () => {
  const entries = (length) => Array.from({ length }, (_, at) => [`s${at}`, { command: 'x' }])
  const config = (count) => JSON.stringify({ mcpServers: Object.fromEntries(entries(count)) })
  expect(previewImport(config(2000)).servers).toHaveLength(2000)
  expect(previewImport(config(2001)).error.code).toBe('config-too-many-servers')
})

test('64 levels are read and 65 are refused', () => {
  const nested = (levels) =>
    `{ "mcpServers": { "a": { "command": "x" } }, "b": ${'['.repeat(levels - 1)}${']'.repeat(levels - 1)} }`
  expect(previewImport(nested(64)).servers).toHaveLength(1)
  const deep = [
    nested(65),
    '['.repeat(1e5),
    '{"a":'.repeat(1e5),
    `[mcp_servers.a]\nb = ${'['.repeat(1e5)}`,
    `[mcp_servers${'.a'.repeat(1e5)}]`,
  ]
  for (const text of deep) expect(previewImport(text).error.code).toBe('config-too-deep')
})

const anyServers = fc.dictionary(
  fc.stringMatching(/^s[a-d]{1,3}$/),
  fc.record({
    command: fc.constant('npx'),
    args: fc.array(
      fc.string().filter((text) => !text.includes('\\')),
      { minLength: 1 },
    ),
  }),
  { minKeys: 1, maxKeys: 4 },
)

test('clean JSON reads as JSON does', () => {
  const property = fc.property(anyServers, fc.constantFrom(0, 2, '\t'), (mcpServers, indent) => {
    const preview = previewImport(JSON.stringify({ mcpServers }, null, indent))
    expect(preview.servers.map(({ name, entry }) => [name, entry.args])).toEqual(
      Object.entries(mcpServers).map(([name, { args }]) => [name, args]),
    )
  })
  fc.assert(property, { numRuns: 300 })
})

test('a config that is cut short never yields part of its servers', () => {
  const property = fc.property(anyServers, fc.nat(), (mcpServers, cut) => {
    const text = JSON.stringify({ mcpServers }, null, 2)
    const result = checkConfig(text.slice(0, cut % text.length))
    expect([checkConfig(text).servers, undefined]).toContainEqual(result.servers)
  })
  fc.assert(property, { numRuns: 500 })
})

test('any jumble gives servers or a named problem inside the text', () => {
  const pieces = [
    '{',
    '}',
    '[',
    ']',
    ':',
    ',',
    '"',
    '“',
    '”',
    "'",
    '\\',
    '\n',
    ' ',
    '//',
    '/*',
    '```',
    '...',
    '"mcpServers":{',
    '"a":{',
    '"command":',
    '"x"',
    '"url":',
    '"env":',
    '1',
    'null',
    '[mcp_servers.a]\n',
    'command = ',
    'claude mcp add ',
    'claude mcp add-json a ',
    'npx ',
    'https://a',
    '"__proto__":',
  ]
  const property = fc.property(
    fc.array(fc.constantFrom(...pieces), { maxLength: 25, size: 'max' }),
    (parts) => {
      const text = parts.join('')
      const { error, servers } = previewImport(text)
      for (const problem of [...checkMcpText(text), ...(error ? [error] : [])]) {
        expect(problem.code).not.toBe('unexpected')
        expect(problem.line).toBeLessThanOrEqual(text.split('\n').length)
      }
      expect(Boolean(error)).toBe(!servers?.length)
    },
  )
  fc.assert(property, { numRuns: 3000 })
})
