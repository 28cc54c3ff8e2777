import type { Part } from './stream'

export type Media = Exclude<Part, { type: 'text' }>

export function textOf(parts: Part[]): string {
  return parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n\n')
}

export function mediaOf(parts: Part[]): Media[] {
  return parts.filter((part) => part.type !== 'text')
}

export function dataUrl(media: Media): string {
  return `data:${media.mimeType};base64,${media.data}`
}

/** For the APIs in which a result has no error flag. */
export function resultText({ content, isError }: { content: Part[]; isError: boolean }): string {
  const text = textOf(content)
  return isError && !/^error\b/i.test(text) ? `Error: ${text}` : text
}
