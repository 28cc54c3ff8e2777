import type { PromptMessage } from '@shared/catalog'
import type { OutputPart } from '@shared/message'

/** A message that was not streamed from a model, before it has a place in a chat. */
export interface Draft {
  role: 'user' | 'assistant'
  text: string
  attachments?: OutputPart[]
}

/** A prompt has one part to a message. Neighbours of one role are joined, as providers want roles to alternate. */
export function promptTurns(messages: PromptMessage[]): Draft[] {
  const drafts: Draft[] = []
  for (const { role, part } of messages) {
    let draft = drafts.at(-1)
    if (draft?.role !== role) drafts.push((draft = { role, text: '' }))
    if (part.type === 'text' && !part.uri && !part.whole)
      draft.text = [draft.text, part.text].filter(Boolean).join('\n\n')
    else (draft.attachments ??= []).push(part)
  }
  return drafts
}
