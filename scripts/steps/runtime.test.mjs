import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../e2e/support/scratch-folder.mjs'
import { pinnedAddress } from './conda-runtime.mjs'
import { cacheFolder } from './folders.mjs'
import { SetupError } from './run.mjs'
import { chooseExecutable, describeRuntime, launchFlags } from './runtime.mjs'

const linux = { platform: 'linux', arch: 'x64' }
const absent = () => undefined
const failing = () => {
  throw new SetupError('unavailable')
}
const all = { named: () => 'named', cached: () => 'cached', download: () => 'download', conda: () => 'conda' }
const offline = { ...all, named: absent, cached: absent, download: failing }

test.each([
  ['named', all],
  ['cached', { ...all, named: absent }],
  ['download', { ...all, named: absent, cached: absent }],
  ['conda', offline],
])('takes the %s runtime when none comes before it', async (expected, sources) => {
  expect(await chooseExecutable(linux, sources)).toBe(expected)
})

test.each([
  ['win32', 'x64'],
  ['darwin', 'arm64'],
  ['linux', 'arm64'],
])('has no conda-forge runtime for %s %s, and says what to do', async (platform, arch) => {
  await expect(chooseExecutable({ platform, arch }, offline)).rejects.toThrow(
    /ELECTRON_MIRROR.*PARLEY_ELECTRON/,
  )
})

test('a wrongly named runtime is not replaced by another', async () => {
  await expect(chooseExecutable(linux, { ...all, named: failing })).rejects.toThrow('unavailable')
})

test.each([
  ['linux', false, false, []],
  ['linux', true, false, ['--no-sandbox']],
  ['linux', false, true, ['--disable-gpu']],
  ['linux', true, true, ['--no-sandbox', '--disable-gpu']],
  ['darwin', true, false, []],
  ['win32', false, false, []],
])('flags on %s, root %s, conda-forge %s', (platform, isRoot, isConda, flags) => {
  expect(launchFlags({ platform, isRoot, isConda })).toEqual(flags)
})

test('knows the conda-forge runtime wherever it was copied', () => {
  const beside = (library) => describeRuntime(join(scratchFolder({ [library]: '' }), 'electron'))
  expect(beside('libGLESv2.so.2').isConda).toBe(true)
  expect(beside('libGLESv2.so').isConda).toBe(false)
})

test('takes only the pinned conda-forge build, with its checksum', () => {
  const sha256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed'
  const pinned = { build: 'h123220d_1', url: 'right', sha256 }
  const other = { build: 'other', url: 'wrong', sha256 }
  const listing = (...pkgs) => JSON.stringify({ result: { pkgs } })
  expect(pinnedAddress(listing(other, pinned))).toBe(`right#${sha256}`)
  expect(() => pinnedAddress(listing(other))).toThrow('does not list')
  expect(() => pinnedAddress(listing({ ...pinned, sha256: '00' }))).toThrow('unexpected checksum')
})

test("keeps the runtime in the person's cache folder", () => {
  expect(cacheFolder({}, '/home/me')).toBe('/home/me/.cache/parley-runtime')
  expect(cacheFolder({ XDG_CACHE_HOME: '/cache' }, '/home/me')).toBe('/cache/parley-runtime')
})
