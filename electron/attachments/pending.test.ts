import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createBlobs } from '../store/blobs'
import { planOutgoing } from './outgoing'
import { createPending } from './pending'

const LONG = '文'.repeat(40_000)

function setUp() {
  const folder = mkdtempSync(join(tmpdir(), 'parley-pending-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  const blobs = createBlobs(folder)
  const reads = new Map()
  const pending = createPending(blobs, ({ id }) => new Promise((resolve) => reads.set(id, resolve)))
  return {
    blobs,
    pending,
    reads,
    folder,
    add: (id, more = {}) => pending.add({ id, name: id, bytes: new Uint8Array(1), ...more }),
    finish: (id) => reads.get(id)({ text: LONG, notes: [] }),
    async partOf(id) {
      await expect.poll(async () => (await pending.follow(id)).kind).toBe('ready')
      return (await pending.follow(id)).part
    },
  }
}

test('reads two files at a time, and never one that was removed while it waited', async () => {
  const { add, finish, pending, reads, partOf } = setUp()
  for (const id of 'abcd') add(id)
  await pending.discard('c')
  expect([...reads.keys()]).toEqual(['a', 'b'])
  finish('a')
  await partOf('a')
  expect([...reads.keys()]).toEqual(['a', 'b', 'd'])
})

test('leaves no blob when a file is removed just as its reading ends', async () => {
  const { add, finish, pending, folder } = setUp()
  add('a')
  finish('a')
  await pending.discard('a')
  expect(readdirSync(folder)).toEqual([])
})

test('puts a long text in the message whole if the model has room, and otherwise warns', async () => {
  const { add, finish, partOf, blobs } = setUp()
  add('a')
  finish('a')
  const stored = [await partOf('a')]
  expect(await planOutgoing(stored, { contextSize: 200_000 }, blobs.read)).toEqual({
    parts: [{ type: 'text', text: LONG, uri: 'a' }],
    warnings: [],
  })
  const short = { type: 'text', text: 'A note' }
  expect(await planOutgoing([...stored, short], { contextSize: 32_000 }, blobs.read)).toMatchObject({
    parts: [short, ...stored],
    warnings: [{ code: 'attachment-cut', values: { needed: '40,000' } }],
  })
})

test.each([
  [{ vision: true }, []],
  [{ vision: false }, ['attachment-no-vision']],
  [{}, ['attachment-vision-unknown']],
  [{ vision: true, contextSize: 4096 }, ['attachment-images-cut']],
])('says what a model with %j would miss of five images', async (profile, codes) => {
  const { add, partOf, blobs } = setUp()
  add('a', { imageType: 'image/png' })
  const part = await partOf('a')
  const { warnings } = await planOutgoing(
    Array.from({ length: 5 }, () => part),
    profile,
    blobs.read,
  )
  expect(warnings.map(({ code }) => code)).toEqual(codes)
})
