import { expect, test } from 'vitest'
import { builderSettings, distributionFolder, packagedExecutable } from './package.mjs'

test.each([
  ['linux', 'x64', 'dist/linux-unpacked/parley'],
  ['linux', 'arm64', 'dist/linux-arm64-unpacked/parley'],
  ['win32', 'x64', 'dist\\win-unpacked\\Parley.exe'],
  ['win32', 'arm64', 'dist\\win-arm64-unpacked\\Parley.exe'],
  ['darwin', 'x64', 'dist/mac/Parley.app/Contents/MacOS/Parley'],
  ['darwin', 'arm64', 'dist/mac-arm64/Parley.app/Contents/MacOS/Parley'],
])('finds the packaged app on %s %s', (platform, arch, expected) => {
  expect(packagedExecutable({ platform, arch }, 'dist')).toBe(expected)
})

test.each([
  ['linux', '/runtime/electron', '/runtime'],
  ['win32', 'C:\\runtime\\electron.exe', 'C:\\runtime'],
  ['darwin', '/runtime/Electron.app/Contents/MacOS/Electron', '/runtime'],
])("finds the runtime's folder on %s", (platform, executable, expected) => {
  expect(distributionFolder(platform, executable)).toBe(expected)
})

test('without a certificate, empty secrets are dropped and macOS gets an ad-hoc signature', () => {
  const { args, env } = builderSettings(
    { CSC_LINK: '', APPLE_ID: '', WIN_CSC_LINK: 'a.pfx' },
    { signs: true },
  )
  expect(args).toContain('-c.mac.identity=-')
  expect(Object.keys(env).filter((name) => env[name] === undefined)).toEqual(['CSC_LINK', 'APPLE_ID'])
})

test('a certificate signs installers, and never the folder that tests run', () => {
  const environment = { CSC_LINK: 'a.p12', APPLE_ID: 'me' }
  expect(builderSettings(environment, { signs: true })).toStrictEqual({ args: [], env: {} })
  expect({ ...environment, ...builderSettings(environment, { signs: false }).env }).toMatchObject({
    CSC_LINK: undefined,
    APPLE_ID: undefined,
  })
})

test('the release feed goes into the package, if it is an address', () => {
  const settings = (feed) => builderSettings({ PARLEY_RELEASE_FEED: feed }, { signs: true })
  expect(settings('https://example.com/a').args).toContain(
    '-c.extraMetadata.releaseFeed=https://example.com/a',
  )
  expect(() => settings('owner/name')).toThrow('PARLEY_RELEASE_FEED')
})
