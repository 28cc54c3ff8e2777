import type { Problem } from '@shared/problem'
import type { Usage } from '@shared/provider'
import type { Target } from './adapter'
import { textOf } from './parts'
import type { ModelRequest, Part, Turn } from './stream'
import { estimateTokens } from './token-estimate'

/** No tokenizer packs ordinary text into less of its estimate, so fewer tokens mean that some text was dropped. */
const LEAST_SHARE = 1 / 2

function partsOf(turn: Turn): Part[] {
  if (turn.role === 'user') return turn.content
  return [{ type: 'text', text: turn.text }, ...turn.calls.flatMap((call) => call.result.content)]
}

/** What the model did not get to see, although the request went through. */
export function warningAbout(
  { system = '', turns, tools }: ModelRequest,
  { model, quirks }: Target,
  usage?: Usage,
): Problem | undefined {
  if (quirks.truncatesSilently && usage?.input) {
    // Schemas are left out, since a chat template may show only some of their keywords.
    const words = [system, textOf(turns.flatMap(partsOf)), ...tools.map((tool) => tool.description ?? '')]
    if (usage.input < estimateTokens(words.join('')) * LEAST_SHARE)
      return { code: 'context-truncated', values: { tokens: usage.input } }
  }
  const hasNewImage = turns
    .slice(-1)
    .flatMap(partsOf)
    .some((part) => part.type === 'image')
  return hasNewImage && !quirks.images ? { code: 'images-omitted', values: { model } } : undefined
}
