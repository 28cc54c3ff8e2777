import type { ModelSettings } from './provider'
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

/** The kinds of media in a request that would be left out for this model. */
export function unreadMedia({ messages }: SamplingParams, { vision, audio }: ModelSettings) {
  const types = new Set(messages.flatMap(blocksOf).map(({ type }) => type))
  const isUnread = { image: vision === false, audio: !audio }
  return (['image', 'audio'] as const).filter((type) => types.has(type) && isUnread[type])
}
