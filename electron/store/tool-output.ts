import { isUtf8 } from 'node:buffer'
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client'
import type { OutputPart, TextPart, ToolOutput } from '@shared/message'
import { wholeCharacters } from '@shared/whole-characters'

/** Characters of a text that stay in its message. The whole of a longer one is a blob. */
export const INLINE_LENGTH = 32_000
/** A result with more parts, or more characters left in its message, is stored as one text. */
const MOST_PARTS = 100
const MOST_INLINE = 4 * INLINE_LENGTH
/** A `data:` address can be as large as what it names. */
const LABEL_LENGTH = 2000
const TEXT_TYPES = /^text\/|[/+](json|xml|yaml|toml|javascript|sql|x-ndjson)\s*(;|$)/i

type Put = (content: string | Uint8Array) => Promise<string>

export async function storeText(text: string, put: Put, uri?: string): Promise<TextPart> {
  if (text.length <= INLINE_LENGTH) return { type: 'text', text, uri }
  const whole = { blob: await put(text), length: text.length }
  // Through bytes, because a slice would keep the whole text alive.
  return { type: 'text', text: Buffer.from(wholeCharacters(text, INLINE_LENGTH)).toString(), whole, uri }
}

async function storeBinary(base64: string, mimeType: string, put: Put, uri?: string): Promise<OutputPart> {
  const bytes = Buffer.from(base64, 'base64')
  const type = (['image', 'audio'] as const).find((kind) => mimeType.startsWith(`${kind}/`)) ?? 'file'
  const labels = { mimeType: mimeType.slice(0, LABEL_LENGTH), uri: uri?.slice(0, LABEL_LENGTH) }
  return { type, blob: await put(bytes), size: bytes.length, ...labels }
}

/** Servers that read files as bytes send text as a blob too. */
function readable(block: ContentBlock): ContentBlock {
  if (block.type !== 'resource' || !('blob' in block.resource)) return block
  const { blob, uri, mimeType = '' } = block.resource
  if (!TEXT_TYPES.test(mimeType) || mimeType.startsWith('image/')) return block
  const bytes = Buffer.from(blob, 'base64')
  return isUtf8(bytes) ? { type: 'resource', resource: { uri, mimeType, text: bytes.toString() } } : block
}

export const storeBlock = (block: ContentBlock, put: Put) => storeAsItIs(readable(block), put)

async function storeAsItIs(block: ContentBlock, put: Put): Promise<OutputPart> {
  switch (block.type) {
    case 'text':
      return storeText(block.text, put)
    case 'image':
    case 'audio':
      return storeBinary(block.data, block.mimeType, put)
    case 'resource_link': {
      const { uri, name, title, description, mimeType } = block
      return { type: 'link', uri, name: title ?? name, description, mimeType }
    }
    case 'resource': {
      const { resource } = block
      if ('text' in resource) return storeText(resource.text, put, resource.uri)
      return storeBinary(resource.blob, resource.mimeType ?? 'application/octet-stream', put, resource.uri)
    }
  }
}

/** A block that is not binary, as the body that `storeText` can cut and the label that it cannot. */
function wordsOf(block: ContentBlock): { label: string; body: string } | undefined {
  if (block.type === 'text') return { label: '', body: block.text }
  if (block.type === 'resource_link') return { label: JSON.stringify(block), body: '' }
  if (block.type !== 'resource' || !('text' in block.resource)) return undefined
  return { label: `[Resource ${block.resource.uri}]\n`, body: block.resource.text }
}

/** Joins the parts of a result that is large through their number, so that its message stays small. */
function gather(blocks: ContentBlock[]): ContentBlock[] {
  const words = blocks.flatMap((block) => wordsOf(block) ?? [])
  const inline = words.reduce(
    (sum, { label, body }) => sum + label.length + Math.min(body.length, INLINE_LENGTH),
    0,
  )
  if (blocks.length <= MOST_PARTS && inline <= MOST_INLINE) return blocks

  const binaries = blocks.filter((block) => !wordsOf(block))
  const gathered = binaries.splice(0, MOST_PARTS)
  if (words.length)
    gathered.unshift({ type: 'text', text: words.map(({ label, body }) => label + body).join('\n') })
  if (!binaries.length) return gathered
  const blob = Buffer.from(JSON.stringify(binaries)).toString('base64')
  return [
    ...gathered,
    { type: 'resource', resource: { uri: 'more-parts.json', mimeType: 'application/json', blob } },
  ]
}

/** The same part, with its own copy of any blob, which then lasts as long as its new owner. */
export async function copyPart(
  part: OutputPart,
  read: (blob: string) => Promise<Buffer>,
  put: Put,
): Promise<OutputPart> {
  const copy = async (blob: string) => put(await read(blob))
  if ('blob' in part) return { ...part, blob: await copy(part.blob) }
  if (part.type !== 'text' || !part.whole) return part
  return { ...part, whole: { ...part.whole, blob: await copy(part.whole.blob) } }
}

function base64Of(block: ContentBlock): string | undefined {
  if (block.type === 'image' || block.type === 'audio') return block.data
  return block.type === 'resource' && 'blob' in block.resource ? block.resource.blob : undefined
}

/** Some servers repeat their binary parts in structured content, where a model would get them as text. */
function structuredText({ content, structuredContent }: CallToolResult): string {
  const binaries = new Set<unknown>(content.map(base64Of).filter(Boolean))
  // A replacer makes this several times slower.
  if (!binaries.size) return JSON.stringify(structuredContent)
  return JSON.stringify(structuredContent, (_, value: unknown) =>
    binaries.has(value) ? '[binary data, given separately]' : value,
  )
}

export async function storeOutput(result: CallToolResult, put: Put): Promise<ToolOutput> {
  const parts: OutputPart[] = []
  for (const block of gather(result.content.map(readable))) parts.push(await storeAsItIs(block, put))
  const { structuredContent, isError = false } = result
  if (structuredContent === undefined) return { isError, parts }
  return { isError, parts, structured: await storeText(structuredText(result), put) }
}
