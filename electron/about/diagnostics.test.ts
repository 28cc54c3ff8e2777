import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../../e2e/fixtures/harness'
import { createMasker } from '../config/mask'
import { diagnostics, withoutUserName } from './diagnostics'
import { lastLogLines, logPath, writeLog } from './log-file'

function written(entry) {
  const home = temporaryFolder()
  writeLog(home, entry)
  return readFileSync(logPath(home), 'utf8')
}

test('a flood leaves two bounded files, and the newest lines can be read across both', async () => {
  const home = temporaryFolder()
  for (let count = 1; count <= 400; count++) writeLog(home, `entry ${count} ${'x '.repeat(5000)}`)
  const names = readdirSync(join(home, 'logs'))
  expect(names.toSorted()).toEqual(['parley.log', 'parley.old.log'])
  for (const name of names) expect(statSync(join(home, 'logs', name)).size).toBeLessThan(530_000)
  const numbers = (await lastLogLines(home, 100)).map((line) => Number(/entry (\d+)/.exec(line)[1]))
  expect(numbers).toEqual(Array.from({ length: 100 }, (_, at) => 301 + at))
})

test.each([
  'failed with sk-MARKER0123456789abcdef in it',
  'GET https://example.com/mcp?api_key=MARKER failed',
  'cannot reach postgres://me:MARKER@db/x',
  'Authorization: Bearer MARKER12345\n    at send (main.js:1:2)',
  'Unexpected token \'M\', "a "MARKER"\nb"... is not valid JSON',
  'an unclosed "MARKER',
])('the log leaves the secret or the quoted data out of %j', (entry) => {
  const text = written(entry)
  expect(text).toContain(entry.slice(0, 10))
  expect(text).not.toContain('MARKER')
})

test('one entry cannot pass for two, and is not read as a format', () => {
  expect(written('100%s %c {y}\r[2030-01-01] forged')).toMatch(
    /^\[[^\]]+\] 100%s %c \{y\}\n {2}\[2030-01-01\] forged\r?\n$/,
  )
})

test('a log that cannot be written is no error', () => {
  const home = temporaryFolder()
  mkdirSync(join(home, 'logs', 'parley.log'), { recursive: true })
  expect(() => writeLog(home, 'lost')).not.toThrow()
})

test.each([
  ['/home/ada', 'open /home/ada/a.txt, /home/adam/b', 'open ~/a.txt, /home/USER/b'],
  ['/srv/people/ada', 'at /run/media/ada/disk', 'at /run/media/USER/disk'],
  ['/Users/张 三', 'file:///Users/%E5%BC%A0%20%E4%B8%89/x', 'file:~/x'],
  ['C:\\Users\\Ada L', 'c:/users/ada l/x C:\\\\Users\\\\Ada L\\\\y', '~/x ~\\\\y'],
  ['C:\\Users\\Ada Lovelace', 'C:\\Users\\ADALOV~1\\Temp', 'C:\\Users\\USER\\Temp'],
])('with the home folder %s, %s names nobody', (home, text, expected) => {
  expect(withoutUserName(text, home)).toBe(expected)
})

test('no user name is left in a path, whatever its characters', () => {
  const names = fc.stringMatching(/^[\w .()+$'张三-]{0,12}$/).map((rest) => `q${rest}z`)
  fc.assert(
    fc.property(names, fc.constantFrom('/home/', 'D:\\People\\'), (name, parent) => {
      expect(withoutUserName(`open '${parent}${name}/a' /tmp/${name}/b`, parent + name)).toBe(
        "open '~/a' /tmp/USER/b",
      )
    }),
  )
})

test('diagnostics give states and the log, without commands, output or secrets learnt since', async () => {
  const home = temporaryFolder()
  const masker = createMasker()
  writeLog(home, `refused later-secret in ${join(homedir(), 'notes')}`)
  masker.remember('later-secret')
  const problem = { code: 'unexpected', detail: 'MARKER' }
  const diagnosis = { problem, command: 'MARKER', stderr: 'MARKER', exitCode: 3 }
  const session = { transport: 'stdio', protocolVersion: '2026-07-28', instructions: 'MARKER' }
  const state = {
    settings: {
      shownLanguage: 'en',
      proxy: { mode: 'custom', url: 'http://MARKER' },
      providers: [{ api: 'anthropic', baseUrl: 'MARKER' }],
    },
    config: { text: 'MARKER', invalid: { odd: problem } },
    servers: [
      { name: 'down', state: { kind: 'failed', diagnosis }, tools: [] },
      { name: 'up', state: { kind: 'ready', session }, tools: [{ name: 'MARKER' }] },
    ],
  }
  const text = await diagnostics({ home, version: '9.8.7', hub: { state }, masker })
  expect(text).toMatch(/^Parley 9\.8\.7\nElectron \d/)
  expect(text).toContain(
    'down: failed, unexpected, exit 3\nup: ready, stdio 2026-07-28, 1 tools\nodd: invalid, unexpected',
  )
  expect(text).toContain(`refused •••• in ${join('~', 'notes')}`)
  expect(text).not.toContain('MARKER')
})
