import { expect, test } from 'vitest'
import { distributionFolder, packagedExecutable } from './package.mjs'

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
