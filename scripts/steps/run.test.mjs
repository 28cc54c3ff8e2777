import { expect, test } from 'vitest'
import { childEnvironment, run, runStep } from './run.mjs'

const env = { ELECTRON_RUN_AS_NODE: '1' }

test('ELECTRON_RUN_AS_NODE reaches a child only when asked for', () => {
  expect(childEnvironment({ A: 'a' }, { ...env, B: 'b' })).toEqual({ A: 'a', B: 'b' })
  expect(childEnvironment(env, {})).toEqual(env)
})

test('passes on the exit code', async () => {
  expect(await run(process.execPath, ['-e', 'process.exit(3)'], { env })).toBe(3)
})

test('names the step that failed, and the program that is missing', async () => {
  await expect(runStep('Trying', process.execPath, ['-e', 'process.exit(3)'], { env })).rejects.toThrow(
    'Trying failed (exit code 3).',
  )
  await expect(run('parley-no-such-program', [])).rejects.toThrow('Could not run parley-no-such-program')
})
