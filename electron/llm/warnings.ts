import type { Problem } from '@shared/problem'
import type { Usage } from '@shared/provider'
import type { Target } from './adapter'
import { textOf } from './parts'
import type { ModelRequest, Part, Turn } from './stream'

/** No tokenizer packs ordinary text this tightly, so fewer tokens mean that some text was dropped. */
const mostCharactersPerToken = 8

function partsOf(turn: Turn): Part[] {
  if (turn.role === 'user') return turn.content
  return [{ type: 'text', text: turn.text }, ...turn.calls.flatMap((call) => call.result.content)]
}

/** What the model did not get to see, although the request went through. */
export function warningAbout(
  { system = '', turns }: ModelRequest,
  { model, quirks }: Target,
  usage?: Usage,
): Problem | undefined {
  if (quirks.truncatesSilently && usage?.input) {
    const characters = system.length + textOf(turns.flatMap(partsOf)).length
    if (characters > usage.input * mostCharactersPerToken)
      return { code: 'context-truncated', values: { tokens: usage.input } }
  }
  const hasNewImage = turns
    .slice(-1)
    .flatMap(partsOf)
    .some((part) => part.type === 'image')
  return hasNewImage && !quirks.images ? { code: 'images-omitted', values: { model } } : undefined
}
