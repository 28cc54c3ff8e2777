import { expect, test } from 'vitest'
import { storeOutput } from './tool-output'

const text = (value) => ({ type: 'text', text: value })
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at))

async function store(content) {
  const blobs = []
  const output = await storeOutput({ content }, async (blob) => String(blobs.push(blob) - 1))
  expect(JSON.stringify(output).length).toBeLessThan(150_000)
  return { ...output, blobs }
}

test.each([
  ['one text', [`${'a'.repeat(31_999)}😀${'b'.repeat(5_000_000)}`]],
  ['many short texts', times(50_000, (at) => `row ${at}`)],
  ['a few texts, each just short enough', times(50, (at) => String(at).padEnd(31_000, '.'))],
])('%s is stored whole, with only its start in the message', async (_name, texts) => {
  const { parts, blobs } = await store(texts.map(text))
  const whole = texts.join('\n')
  expect(parts).toMatchObject([{ whole: { blob: '0', length: whole.length } }])
  expect(blobs[0] === whole && whole.startsWith(parts[0].text)).toBe(true)
})

test('an ordinary result keeps its parts', async () => {
  const { parts } = await store([
    text('a'),
    { type: 'image', mimeType: 'image/png', data: 'AAAA' },
    text('b'),
  ])
  expect(parts.map(({ type }) => type)).toEqual(['text', 'image', 'text'])
})

test('a link that holds its data, and thousands of images, stay out of the message and are not lost', async () => {
  const uri = `data:,${'x'.repeat(1_000_000)}`
  const images = times(3000, () => ({ type: 'image', mimeType: 'image/png', data: 'AAAA' }))
  const { parts, blobs } = await store([{ type: 'resource_link', name: 'a', uri }, ...images])
  expect(blobs[0].includes(uri)).toBe(true)
  expect(parts.filter(({ type }) => type === 'image')).toHaveLength(100)
  expect(JSON.parse(blobs[parts.at(-1).blob])).toEqual(images.slice(100))
})

test('a picture that is repeated in structured content is not kept as text', async () => {
  const picture = { type: 'image', mimeType: 'image/png', data: 'iVBORw0K' }
  const { structured } = await storeOutput(
    { content: [picture], structuredContent: { picture, width: 1 } },
    async () => 'blob',
  )
  expect(JSON.parse(structured.text)).toEqual({
    picture: { ...picture, data: '[binary data, given separately]' },
    width: 1,
  })
})

test('text that came as a blob is text, and other bytes are not', async () => {
  const resource = (mimeType, bytes) => ({
    type: 'resource',
    resource: { uri: 'a:b', mimeType, blob: Buffer.from(bytes).toString('base64') },
  })
  const { parts } = await store([
    resource('text/csv', '价格,1'),
    resource('text/plain', [0xd6, 0xd0]),
    resource('application/pdf', '%PDF'),
  ])
  expect(parts).toMatchObject([{ type: 'text', text: '价格,1' }, { type: 'file' }, { type: 'file' }])
})
