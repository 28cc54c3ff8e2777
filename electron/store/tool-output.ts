import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client'
import type { OutputPart, TextPart, ToolOutput } from '@shared/message'

/** Characters of a text that stay in its message. The whole of a longer one is a blob. */
const INLINE_LENGTH = 32_000

type Put = (content: string | Uint8Array) => Promise<string>

async function storeText(text: string, put: Put, uri?: string): Promise<TextPart> {
  if (text.length <= INLINE_LENGTH) return { type: 'text', text, uri }
  const whole = { blob: await put(text), length: text.length }
  // Through bytes, because a slice would keep the whole text alive and may end in half a character.
  return { type: 'text', text: Buffer.from(text.slice(0, INLINE_LENGTH)).toString(), whole, uri }
}

async function storeBinary(base64: string, mimeType: string, put: Put, uri?: string): Promise<OutputPart> {
  const bytes = Buffer.from(base64, 'base64')
  const type = (['image', 'audio'] as const).find((kind) => mimeType.startsWith(`${kind}/`)) ?? 'file'
  return { type, mimeType, blob: await put(bytes), size: bytes.length, uri }
}

export async function storeBlock(block: ContentBlock, put: Put): Promise<OutputPart> {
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

export async function storeOutput(result: CallToolResult, put: Put): Promise<ToolOutput> {
  const parts: OutputPart[] = []
  for (const block of result.content) parts.push(await storeBlock(block, put))
  const { structuredContent, isError = false } = result
  if (structuredContent === undefined) return { isError, parts }
  return { isError, parts, structured: await storeText(JSON.stringify(structuredContent), put) }
}
