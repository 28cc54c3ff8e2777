import { expect, test } from 'vitest'
import { temporaryFolder } from '../../e2e/fixtures/harness'
import { createBlobs } from './blobs'

test.each([
  ['an empty text', ''],
  ['a long text with a pair of surrogates at every even place', '😀'.repeat(600_000)],
  ['one with a pair at every odd place', `中${'😀'.repeat(600_000)}`],
])('%s comes back as it was put', async (_name, text) => {
  const blobs = createBlobs(temporaryFolder())
  const bytes = await blobs.read(await blobs.put('chat', text))
  expect(bytes.equals(Buffer.from(text))).toBe(true)
})
