import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { problemOf, temporaryFolder } from '../../../e2e/fixtures/harness'
import { resolveCommand, spawnable } from './command'
import { childEnvironment } from './environment'
import { lacksLoginPath, readLoginPath, searchPath } from './search-path'
import { watchdogCommand } from './watchdog'

const NPX = 'C:\\Program Files\\nodejs\\npx.cmd'
const CMD = 'C:\\Windows\\cmd.exe'
const posix = {
  env: { PATH: '/nvm/bin:/usr/bin' },
  cwd: '/home/张 三',
  files: ['/nvm/bin/npx', '/usr/bin/npx', '/home/张 三/my app/run'],
}
const machines = {
  darwin: posix,
  linux: posix,
  win32: {
    env: { PATH: 'C:\\Windows;"C:\\Program Files\\nodejs"', PATHEXT: '.JS;.EXE;.CMD' },
    cwd: 'C:\\Users\\张 三',
    files: [
      NPX,
      NPX.replace('.cmd', ''),
      NPX.replace('.cmd', '.js'),
      CMD,
      'C:\\Users\\张 三\\my app\\run.exe',
    ],
  },
}

async function resolved(platform, file, ...args) {
  const { files, ...machine } = machines[platform]
  const command = await resolveCommand(
    { file, args },
    { platform, ...machine, isFile: async (path) => files.includes(path) },
  )
  return [command.file, ...command.args]
}

describe.each(['win32', 'darwin', 'linux'])('on %s', (platform) => {
  const [npx, program] = [machines[platform].files[0], machines[platform].files.at(-1)]

  test.each([
    ['npx', '-y', 'a b'],
    ['npx.cmd', '-y', 'a b'],
    [' npx -y "a b" '],
    ['npx -y', 'a b'],
    ['cmd', '/c', 'npx', '-y', 'a b'],
    ['C:\\Windows\\System32\\CMD.EXE', '/d', '/s', '/C', 'npx -y "a b"'],
    ['cmd /c npx -y', 'a b'],
    ['cmd', 'C:/', 'npx', '-y', 'a b'],
  ])('%j %j %j runs the first npx on the PATH', async (...words) => {
    expect(await resolved(platform, ...words)).toEqual([npx, '-y', 'a b'])
  })

  test('the disk decides where a path with spaces ends', async () => {
    expect(await resolved(platform, program)).toEqual([program])
    expect(await resolved(platform, './my app/run')).toEqual([program])
    expect(await resolved(platform, `${program} --dir D:\\new`, 'x')).toEqual([
      program,
      '--dir',
      'D:\\new',
      'x',
    ])
    expect(await resolved(platform, `"${program}" ''`)).toEqual([program, ''])
  })

  test('any quoted command line comes apart into its words', async () => {
    const words = fc.array(fc.string({ unit: fc.constantFrom(..." &%^中a'") }), { maxLength: 12 })
    await fc.assert(
      fc.asyncProperty(words, async (args) => {
        expect(await resolved(platform, [program, ...args].map((word) => `"${word}"`).join(' '))).toEqual([
          program,
          ...args,
        ])
      }),
    )
  })

  test('a missing runtime comes with the way to get it here', async () => {
    const { values } = await problemOf(resolved(platform, 'cmd', '/c', 'uvx', 'server'))
    expect(values.install).toMatch({ win32: /^winget/, darwin: /^brew/, linux: /^curl/ }[platform])
  })

  test("the environment holds what programs need, the settings and no secrets, and the entry's own wins", () => {
    const host = {
      HOME: '/h',
      LC_ALL: 'zh',
      TMP: '/t',
      API_KEY: 'x',
      ELECTRON_RUN_AS_NODE: '1',
      NODE_OPTIONS: '-r x',
      https_proxy: 'http://system',
      NO_PROXY: 'lan',
      UV_INDEX_URL: 'old',
    }
    const env = (network, own) =>
      Object.fromEntries(
        Object.entries(childEnvironment(platform, host, network, own)).map(([name, value]) => [
          name.toUpperCase(),
          value,
        ]),
      )
    const base = { HOME: '/h', LC_ALL: 'zh', TMP: '/t', PYTHONIOENCODING: 'utf-8', PYTHONUNBUFFERED: '1' }
    const NO_PROXY = 'lan,localhost,127.0.0.1,::1'
    expect(env({ proxy: { mode: 'system' } })).toEqual({
      ...base,
      HTTPS_PROXY: 'http://system',
      NO_PROXY,
      UV_INDEX_URL: 'old',
    })
    expect(env({ proxy: { mode: 'none' }, pypiMirror: 'pypi' })).toEqual({
      ...base,
      NO_PROXY: '*',
      UV_DEFAULT_INDEX: 'pypi',
      PIP_INDEX_URL: 'pypi',
    })

    const custom = { proxy: { mode: 'custom', url: 'http://custom' }, npmMirror: 'npm', pypiMirror: 'pypi' }
    expect(env(custom)).toMatchObject({
      HTTP_PROXY: 'http://custom',
      HTTPS_PROXY: 'http://custom',
      NO_PROXY,
      NPM_CONFIG_REGISTRY: 'npm',
    })
    const own = { HTTPS_PROXY: 'http://own', NPM_CONFIG_REGISTRY: 'own', UV_INDEX_URL: 'own' }
    expect(env(custom, own)).toEqual({ ...base, ...own, NO_PROXY })
  })

  test('only Windows ignores the case of a name', () => {
    const env = childEnvironment(platform, { PATH: 'host' }, { proxy: { mode: 'none' } }, { Path: 'own' })
    expect([env.PATH, env.Path]).toEqual(platform === 'win32' ? ['own', undefined] : ['host', 'own'])
  })

  test("the PATH keeps the shell's order and gains the usual folders", () => {
    const delimiter = platform === 'win32' ? ';' : ':'
    const folders = searchPath(platform, 'home', [`b${delimiter}a`, undefined, `a${delimiter}c`]).split(
      delimiter,
    )
    expect(folders.slice(0, 4)).toEqual([
      'b',
      'a',
      'c',
      platform === 'win32' ? 'home\\.local\\bin' : 'home/.local/bin',
    ])
    expect([lacksLoginPath(platform, {}), lacksLoginPath(platform, { TERM: 'xterm' })]).toEqual([
      platform !== 'win32',
      false,
    ])
  })

  test('the watchdog is told which tree is ours, and nothing else', () => {
    const { file, args, env } = watchdogCommand(
      platform,
      { pid: 42, born: [1000, 1005] },
      { SystemRoot: 'D:\\Win', API_KEY: 'x' },
    )
    if (platform === 'win32')
      expect([file, env.PARLEY_ROOT, env.PARLEY_BORN]).toEqual([
        'D:\\Win\\System32\\cmd.exe',
        '42',
        '980 1025',
      ])
    else expect([file, args.at(-1)]).toEqual(['/bin/sh', '42'])
    expect(env).not.toHaveProperty('API_KEY')
  })

  test('only a batch file on Windows goes through cmd.exe', () => {
    const args = ['a b', '', 'a&b', '%PATH%', '^', '中文', 'say "hi"', 'C:\\dir\\']
    const line = `""${NPX}" "a b" "" "a&b" "%%cd:~,%PATH%%cd:~,%" "^" "中文" "say ""hi""" "C:\\dir\\\\""`
    const place = { platform, env: { COMSPEC: CMD } }
    expect(spawnable({ file: program, args }, place)).toEqual({ file: program, args, verbatim: false })
    expect(spawnable({ file: NPX, args }, place)).toEqual(
      platform === 'win32'
        ? { file: CMD, args: ['/d', '/e:on', '/v:off', '/s', '/c', line], verbatim: true }
        : { file: NPX, args, verbatim: false },
    )
  })
})

test('Windows keeps cmd.exe for what only it can do, and refuses a line break that it would run', async () => {
  for (const args of [
    ['/c', 'cd app && npx x'],
    ['/c', 'npx', 'x', '2>nul'],
    ['/c', 'call', 'x'],
  ]) {
    expect(await resolved('win32', 'cmd', ...args)).toEqual([CMD, ...args])
  }
  expect(() => spawnable({ file: NPX, args: ['a\nb'] }, { platform: 'win32', env: {} })).toThrow(/line break/)
})

describe.skipIf(process.platform === 'win32')('the login shell', () => {
  function shell(startUp) {
    const SHELL = join(temporaryFolder(), 'shell')
    writeFileSync(SHELL, `#!/bin/sh\n${startUp}\neval "$2"\n`, { mode: 0o755 })
    return { SHELL, PATH: '/usr/bin:/bin' }
  }

  test('gives its PATH through any chatter', async () => {
    expect(await readLoginPath(shell('printf Welcome; PATH="/my nvm:$PATH"'), 30_000)).toBe(
      '/my nvm:/usr/bin:/bin',
    )
  })

  test('is given up when it hangs, fails or is missing', async () => {
    expect(await readLoginPath(shell('sleep 100'), 50)).toBeUndefined()
    expect(await readLoginPath(shell('exit 1'))).toBeUndefined()
    expect(await readLoginPath({ SHELL: join(temporaryFolder(), 'none') })).toBeUndefined()
  })
})
