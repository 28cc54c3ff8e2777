import { ASSUMED_CONTEXT } from '@shared/context-size'
import type { OutputPart } from '@shared/message'
import type { ModelProfile } from '@shared/model-profile'
import type { Problem } from '@shared/problem'
import type { ReadBlob } from '../agent/call-result'
import { createReplay } from '../agent/history'
import { estimateParts, estimateTokens } from '../llm/token-estimate'

const rounded = (tokens: number) => tokens.toLocaleString('en', { maximumSignificantDigits: 2 })

const countImages = (parts: { type: string }[]) => parts.filter(({ type }) => type === 'image').length

const isLong = (part: OutputPart) => part.type === 'text' && part.whole !== undefined

async function inFull(part: OutputPart, readBlob: ReadBlob): Promise<OutputPart> {
  if (part.type !== 'text' || !part.whole) return part
  return { type: 'text', text: String(await readBlob(part.whole.blob)), uri: part.uri }
}

/**
 * A model is given only the text that is in a message, not the rest in a blob. So texts go into the
 * message whole when the model has room for them, and otherwise the person is told.
 */
export async function planOutgoing(
  stored: OutputPart[],
  { contextSize, vision }: ModelProfile,
  readBlob: ReadBlob,
): Promise<{ parts: OutputPart[]; warnings: Problem[] }> {
  const attachments = await Promise.all(stored.map((part) => inFull(part, readBlob)))
  const message = { role: 'user', id: '', chatId: '', parentId: null, createdAt: 0, text: '' } as const
  // Asks the code that builds requests, so that the warning cannot drift from what is sent.
  const given = createReplay(contextSize ?? ASSUMED_CONTEXT, async () => Buffer.alloc(0)).of({
    ...message,
    attachments,
  })
  const warnings: Problem[] = []
  if (given.isCut) {
    const needed = estimateParts(attachments.filter((part) => part.type === 'text'))
    const values = { needed: rounded(needed), room: rounded(estimateTokens(given.text)) }
    warnings.push({ code: contextSize ? 'attachment-cut' : 'attachment-cut-unknown', values })
  }
  const images = countImages(stored)
  const turn = await given.turn()
  const count = turn.role === 'user' ? countImages(turn.content) : 0
  if (count < images && vision !== false) warnings.push({ code: 'attachment-images-cut', values: { count } })
  if (images && !vision)
    warnings.push({ code: vision === false ? 'attachment-no-vision' : 'attachment-vision-unknown' })
  // Nothing after the first long text is given, so the short ones go before it.
  const shortFirst = stored.toSorted((a, b) => Number(isLong(a)) - Number(isLong(b)))
  return { parts: given.isCut ? shortFirst : attachments, warnings }
}
