import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import lock from '../../package-lock.json'
import { scratchFolder } from '../../e2e/support/scratch-folder.mjs'
import { isInstalled } from './install.mjs'

const one = { version: '1.0.0' }

test.each([
  ['the same packages', { a: one }, { a: one }, true],
  ['an optional package of another system', { a: one, b: { ...one, optional: true } }, { a: one }, true],
  ['a changed version', { a: { version: '2.0.0' } }, { a: one }, false],
  ['an added package', { a: one, b: one }, { a: one }, false],
  ['a removed package', {}, { a: one }, false],
])('compares the lock with what is installed: %s', (_, locked, installed, expected) => {
  const project = scratchFolder({
    'package-lock.json': { packages: { '': {}, ...locked } },
    'node_modules/.package-lock.json': { packages: installed },
  })
  expect(isInstalled(project)).toBe(expected)
})

test('a missing or interrupted install is done again', () => {
  expect(isInstalled(scratchFolder())).toBe(false)
  expect(isInstalled(scratchFolder({ 'node_modules/a/index.js': '' }))).toBe(false)
})

test('a linked node_modules is never reinstalled', () => {
  const project = scratchFolder({ 'package-lock.json': { packages: { a: one } } })
  symlinkSync(scratchFolder(), join(project, 'node_modules'), 'junction')
  expect(isInstalled(project)).toBe(true)
})

test('the lock file names no registry', () => {
  expect(Object.values(lock.packages).filter(({ resolved }) => resolved)).toEqual([])
})

test('the lock file holds the native packages of every system that we support', () => {
  const paths = Object.keys(lock.packages)
  const wanted = Object.values(lock.packages)
    .flatMap(({ optionalDependencies = {} }) => Object.keys(optionalDependencies))
    .filter((name) => /(win32|darwin|linux)-(x64|arm64)/.test(name))
  expect(wanted).toContain('@rolldown/binding-win32-x64-msvc')
  expect(wanted.filter((name) => !paths.some((path) => path.endsWith(`node_modules/${name}`)))).toEqual([])
})
