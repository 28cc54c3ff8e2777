import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { dataFolder } from './data-folder'

const portable = (name) => ({ PORTABLE_EXECUTABLE_DIR: 'stick', PORTABLE_EXECUTABLE_APP_FILENAME: name })

test.each([
  [{}, 'roaming/Parley'],
  [portable('parley'), 'stick/Parley data'],
  [portable('Parley'), 'stick/Parley data'],
  [portable('editor'), 'roaming/Parley'],
  [{ ...portable('parley'), PARLEY_HOME: 'mine' }, 'mine'],
])('with %j the data is in %s', (env, expected) => {
  expect(dataFolder(env, 'roaming')).toBe(resolve(expected))
})
