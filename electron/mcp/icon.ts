import { readLimited } from '../plumbing/read-limited'

const MAX_BYTES = 256 * 1024
const MAX_SIDE = 2048
const TIME_LIMIT = 10_000

function jpegSides(bytes: Buffer): number[] {
  for (let at = 2; ; at += 2 + bytes.readUInt16BE(at + 2)) {
    // The baseline, extended and progressive frame headers.
    if ([0xffc0, 0xffc1, 0xffc2].includes(bytes.readUInt16BE(at)))
      return [bytes.readUInt16BE(at + 5), bytes.readUInt16BE(at + 7)]
  }
}

/** Known by their first bytes, whatever they claim to be. SVG is left out because it can hold scripts. */
const FORMATS = [
  {
    type: 'image/png',
    magic: '89504e470d0a1a0a0000000d49484452',
    sides: (bytes: Buffer) => [bytes.readUInt32BE(16), bytes.readUInt32BE(20)],
  },
  { type: 'image/jpeg', magic: 'ffd8ff', sides: jpegSides },
]

async function download(url: URL, send: typeof fetch): Promise<Buffer> {
  const signal = AbortSignal.timeout(TIME_LIMIT)
  const response = await send(url.href, { signal, credentials: 'omit', redirect: 'manual' })
  const bytes = await readLimited(response, MAX_BYTES)
  if (!bytes) throw new Error('Too large')
  if (!response.ok) throw new Error(`HTTP ${response.status}`)
  return bytes
}

async function load(source: string, origin: string | undefined, send: typeof fetch) {
  const url = new URL(source)
  const isOwn = url.protocol === 'https:' && url.origin === origin && !url.username && !url.password
  if (!isOwn && url.protocol !== 'data:') return undefined
  const bytes = await download(url, isOwn ? send : fetch)
  const format = FORMATS.find(({ magic }) => bytes.toString('hex', 0, magic.length / 2) === magic)
  if (!format?.sides(bytes).every((side) => side <= MAX_SIDE)) return undefined
  return `data:${format.type};base64,${bytes.toString('base64')}`
}

/** The first of `sources` that is a small picture, inline or at the server's own `origin`, as a `data:` address. */
export async function loadIcon(sources: string[], origin: string | undefined, send: typeof fetch) {
  for (const source of sources) {
    const icon = await load(source, origin, send).catch(() => undefined)
    if (icon) return icon
  }
  return undefined
}
