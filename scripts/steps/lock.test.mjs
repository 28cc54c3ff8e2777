import { spawnSync } from 'node:child_process'
import { expect, test, vi } from 'vitest'
import { scratchFolder } from '../../e2e/support/scratch-folder.mjs'
import { once } from './lock.mjs'

test('the lock of a command that died does not block the next', async () => {
  const folder = scratchFolder()
  const script = `const { once } = await import(${JSON.stringify(new URL('lock.mjs', import.meta.url))})
    await once(${JSON.stringify(folder)}, () => false, () => process.exit(7))`
  expect(spawnSync(process.execPath, ['--input-type=module', '-e', script]).status).toBe(7)
  const work = vi.fn()
  await once(folder, () => false, work)
  expect(work).toHaveBeenCalledOnce()
})
