import { wholeCharacters } from '@shared/whole-characters'
import type { ModelRequest } from './stream'

export const TOKENS_PER_MEDIUM = 1500

/** For when a provider reports no usage: about four ASCII characters a token, and one Chinese character. */
export function estimateTokens(text: string): number {
  const wide = (Buffer.byteLength(text) - text.length) / 2
  return Math.ceil((text.length - wide) / 4 + wide)
}

/** The longest start of a text that is estimated at no more than `tokens`. It never ends in half a character. */
export function startOf(text: string, tokens: number): string {
  let [fits, tooLong] = [0, Math.min(text.length, Math.floor(tokens) * 4) + 1]
  while (tooLong - fits > 1) {
    const middle = (fits + tooLong) >> 1
    if (estimateTokens(wholeCharacters(text, middle)) <= tokens) fits = middle
    else tooLong = middle
  }
  return wholeCharacters(text, fits)
}

/** The start and end of a text, within about `tokens`. */
export function abridge(text: string, tokens: number): string {
  if (estimateTokens(text) <= tokens) return text
  const reverse = (piece: string) => Array.from(piece).reverse().join('')
  const end = reverse(startOf(reverse(text.slice(-Math.ceil(tokens) * 4)), tokens / 2))
  return `${startOf(text, tokens / 2)}\n[…]\n${end}`
}

export function estimateParts(
  parts: ({ type: 'text'; text: string } | { type: 'image' | 'audio' })[],
): number {
  return parts.reduce(
    (sum, part) => sum + (part.type === 'text' ? estimateTokens(part.text) : TOKENS_PER_MEDIUM),
    0,
  )
}

export function estimateRequest({ system = '', turns, tools }: ModelRequest): number {
  let total = estimateTokens(system) + (tools.length ? estimateTokens(JSON.stringify(tools)) : 0)
  for (const turn of turns) {
    if (turn.role === 'user') total += estimateParts(turn.content)
    else {
      total += estimateTokens(turn.text)
      for (const call of turn.calls)
        total += estimateTokens(call.arguments) + estimateParts(call.result.content)
    }
  }
  return total
}
