import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { scratchFolder } from '../../e2e/support/scratch-folder.mjs'
import { whenStale } from './freshness.mjs'

function project() {
  const folder = scratchFolder({ 'source/deep/a.ts': 'a' })
  const write = (name, text = 'changed') => writeFileSync(join(folder, name), text)
  const remove = (name) => rmSync(join(folder, name))
  const work = vi.fn(() => write('output', 'built'))
  const job = {
    inputs: [join(folder, 'source')],
    outputs: [join(folder, 'output')],
    stamp: join(folder, 'stamp'),
  }
  return { write, remove, work, build: () => whenStale(job, work) }
}

test.each([
  ['nothing', () => {}, 1],
  ['a test file', ({ write }) => write('source/a.test.ts'), 1],
  ['an edited source', ({ write }) => write('source/deep/a.ts'), 2],
  ['a new source', ({ write }) => write('source/b.ts'), 2],
  ['a removed source', ({ remove }) => remove('source/deep/a.ts'), 2],
  ['an overwritten output', ({ write }) => write('output'), 2],
  ['a removed output', ({ remove }) => remove('output'), 2],
])('builds again only when it must: %s', async (_, change, builds) => {
  const subject = project()
  await subject.build()
  change(subject)
  await subject.build()
  expect(subject.work).toHaveBeenCalledTimes(builds)
})

test('an edit made during a build causes another', async () => {
  const { build, work, write } = project()
  work.mockImplementationOnce(() => write('source/deep/a.ts'))
  await build()
  await build()
  expect(work).toHaveBeenCalledTimes(2)
})

test('a failed build is tried again', async () => {
  const { build, work } = project()
  work.mockRejectedValueOnce(new Error('broken'))
  await expect(build()).rejects.toThrow('broken')
  await build()
  expect(work).toHaveBeenCalledTimes(2)
})

test('commands started together build once', async () => {
  const { build, work } = project()
  work.mockImplementation(() => setImmediate())
  await Promise.all([build(), build(), build()])
  expect(work).toHaveBeenCalledTimes(1)
})
