/**
 * The start of a text of `spent` tokens that makes up `limit` of them. Exact when each piece was one token,
 * as OpenAI streams them; otherwise by proportion, since the provider's tokenizer is not known.
 */
export function firstTokens(pieces: string[], spent: number, limit: number): string {
  if (pieces.length >= spent) return pieces.slice(0, limit).join('')
  const characters = Array.from(pieces.join(''))
  return characters.slice(0, Math.floor((characters.length * limit) / spent)).join('')
}
