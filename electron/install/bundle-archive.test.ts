import { randomBytes } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { strToU8, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../../e2e/fixtures/harness'
import { openBundle } from './bundle-archive'

const { signal } = new AbortController()
const content = strToU8('content')
const zip = (files) => Buffer.from(zipSync({ 'manifest.json': strToU8('{}'), ...files }, { level: 0 }))
const codeOf = (work) =>
  work.then(
    () => undefined,
    ({ problem }) => problem.code,
  )

test.each([
  ...['../out', 'a/../../out', '/out', 'C:/out', '..\\out', '\\\\host\\out'].map((name) => [
    name,
    'bundle-path-escapes',
  ]),
  ...['lib/NUL.txt', 'com1', 'file:stream', 'end.', 'end /a', 'a?', '行\n', 'n'.repeat(256)].map((name) => [
    name,
    'bundle-name-unusable',
  ]),
  ...['MANIFEST.json', './manifest.json', 'manifest.json/inside'].map((name) => [name, 'bundle-name-twice']),
  ...['console.js', 'lib/说明.md', '..hidden'].map((name) => [name, undefined]),
])('the name %j gives %s', async (name, code) => {
  expect(await codeOf(openBundle(zip({ [name]: content })))).toBe(code)
})

test('links, absurd sizes and other files are refused', async () => {
  expect(await codeOf(openBundle(zip({ link: [content, { os: 3, attrs: 0o120777 << 16 }] })))).toBe(
    'bundle-link',
  )
  const huge = Buffer.from(zipSync({ big: content }))
  huge.writeUInt32LE(2 ** 31, huge.lastIndexOf('PK\x01\x02') + 24)
  expect(await codeOf(openBundle(huge))).toBe('bundle-too-large')
  expect(await codeOf(openBundle(zipSync({ other: content })))).toBe('bundle-no-manifest')
  expect(await codeOf(openBundle(content))).toBe('bundle-damaged')
})

test('a file that is corrupt, or larger than declared, stops the unpacking', async () => {
  const corrupt = zip({ file: content })
  corrupt.write('CONTENT', corrupt.indexOf('content'))
  const understated = Buffer.from(zipSync({ 'manifest.json': strToU8('{}'), big: new Uint8Array(100_000) }))
  understated.writeUInt32LE(10, understated.lastIndexOf('PK\x01\x02') + 24)
  for (const bytes of [corrupt, understated])
    expect(await codeOf((await openBundle(bytes)).unpack(temporaryFolder(), '', signal))).toBe(
      'bundle-damaged',
    )
})

test('a signed bundle opens, whether or not the archive declares the signature', async () => {
  const signature = Buffer.from('MCPB_SIG_V1\x04\0\0\0dataMCPB_SIG_END')
  const declaring = zip({})
  declaring.writeUInt16LE(signature.length, declaring.length - 2)
  for (const archive of [zip({}), declaring])
    expect(await openBundle(Buffer.concat([archive, signature]))).toMatchObject({
      isSigned: true,
      manifest: '{}',
    })
})

test.skipIf(process.platform === 'win32')(
  'the program is executable though packed without modes',
  async () => {
    const folder = temporaryFolder()
    await (await openBundle(zip({ 'bin\\run': content }))).unpack(folder, join(folder, 'bin/run'), signal)
    expect(statSync(join(folder, 'bin/run')).mode & 0o100).toBe(0o100)
    expect(readFileSync(join(folder, 'bin/run'), 'utf8')).toBe('content')
  },
)

test('whatever is accepted unpacks inside its folder', async () => {
  const parent = temporaryFolder()
  const name = fc
    .array(fc.constantFrom('a', 'A', '.', '..', '/', '\\', ':', ' '), { minLength: 1, maxLength: 6 })
    .map((parts) => parts.join(''))
  await fc.assert(
    fc.asyncProperty(name, name, async (one, other) => {
      const archive = await openBundle(zip({ [one]: content, [other]: content })).catch(() => undefined)
      await archive?.unpack(join(parent, 'bundle'), '', signal)
      expect(readdirSync(parent).filter((found) => found !== 'bundle')).toEqual([])
    }),
  )
})

test.each([0, 6])('many files of every size arrive whole, at compression level %i', async (level) => {
  const sizes = [...Array.from({ length: 600 }, (_, at) => at), 256 * 1024, 256 * 1024 + 1, 3_000_000]
  const files = Object.fromEntries(
    sizes.map((size) => [`${size % 7}/${size % 3}/${size}`, randomBytes(size)]),
  )
  const folder = temporaryFolder()
  const archive = await openBundle(zipSync({ 'manifest.json': strToU8('{}'), ...files }, { level }))
  await archive.unpack(folder, '', signal)
  expect(Object.keys(files).filter((name) => !readFileSync(join(folder, name)).equals(files[name]))).toEqual(
    [],
  )
})

test('a large file that is corrupt stops the unpacking, and the files after it stay unwritten', async () => {
  const rest = Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`rest${at}`, content]))
  const corrupt = zip({ large: strToU8('large content '.repeat(20_000)), ...rest })
  corrupt.write('LARGE', corrupt.indexOf('large content'))
  const folder = temporaryFolder()
  expect(await codeOf((await openBundle(corrupt)).unpack(folder, '', signal))).toBe('bundle-damaged')
  expect(readdirSync(folder).length).toBeLessThan(3000)
})
