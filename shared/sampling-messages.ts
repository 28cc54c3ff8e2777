import type { SamplingParams } from './request'

export type SamplingMessage = SamplingParams['messages'][number]
export type SamplingBlock = Exclude<SamplingMessage['content'], unknown[]>

export function blocksOf({ content }: SamplingMessage): SamplingBlock[] {
  return Array.isArray(content) ? content : [content]
}

/** The editable texts of a request, in order. */
export function textsOf({ messages }: SamplingParams): string[] {
  return messages.flatMap(blocksOf).flatMap((block) => (block.type === 'text' ? [block.text] : []))
}

export function withTexts(messages: SamplingMessage[], texts: string[]): SamplingMessage[] {
  const remaining = texts.values()
  return messages.map((message) => ({
    ...message,
    content: blocksOf(message).map((block) =>
      block.type === 'text' ? { ...block, text: remaining.next().value ?? block.text } : block,
    ),
  }))
}
