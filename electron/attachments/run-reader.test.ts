import { join } from 'node:path'
import { deflateSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { LIMITS } from '@shared/attachment-limits'
import { pdfFile, slideShape, slidesFile } from '../../e2e/fixtures/documents'
import { bundledForAll } from '../../e2e/support/bundle'
import { runReader } from './run-reader'

const folder = bundledForAll({ reader: 'electron/attachments/reader-process.ts' })
const slides = slidesFile([{ shapes: slideShape('一') }, { shapes: slideShape('二') }])

const run = (bytes, control = {}) =>
  runReader(
    join(folder, 'reader.js'),
    { name: 'file', bytes, locale: 'en' },
    { signal: new AbortController().signal, onProgress() {}, ...control },
  )
const failure = (code) => ({ problem: { code } })

test('reports progress, then the text', async () => {
  const shares = []
  const { text } = await run(slides, { onProgress: (share) => shares.push(share) })
  expect(text).toBe('## Slide 1\n\n一\n\n## Slide 2\n\n二')
  expect(shares).toEqual([0, 0.5])
})

test('stops in the middle of a file', async () => {
  const stop = new AbortController()
  await expect(run(slides, { signal: stop.signal, onProgress: () => stop.abort() })).rejects.toMatchObject(
    failure('attachment-stopped'),
  )
})

test('gives up at the time limit', async () => {
  await expect(run(slides, { limits: { ...LIMITS, seconds: 0 } })).rejects.toMatchObject(
    failure('attachment-slow'),
  )
})

test('gives up when a small PDF expands past the memory limit', async () => {
  const bytes = pdfFile([deflateSync(Buffer.alloc(300 * 2 ** 20, ' '), { level: 1 })])
  await expect(run(bytes, { limits: { ...LIMITS, memoryMegabytes: 250 } })).rejects.toMatchObject(
    failure('attachment-memory'),
  )
})
