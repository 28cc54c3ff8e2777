const MOST_TERMS = 12

export const MOST_HITS = 100

export interface Hit {
  chatId: string
  messageId: string
  role: 'user' | 'assistant'
  createdAt: number
  /** One line of the message, around its first match. */
  excerpt: string
}

/** Words, and phrases in quotation marks. A message must hold them all. Nothing else is syntax. */
export function termsOf(query: string): string[] {
  const terms = [...query.matchAll(/["“]([^"“”]+)["”](?!\S)|\S+/g)].map(([word, phrase]) =>
    (phrase ?? word).trim(),
  )
  return [...new Set(terms.filter(Boolean))].slice(0, MOST_TERMS)
}

/** Matches any of the terms. Its one group lets `split` keep them. */
export function patternOf(terms: string[]): RegExp {
  const longestFirst = terms.toSorted((a, b) => b.length - a.length)
  return new RegExp(`(${longestFirst.map(RegExp.escape).join('|') || '(?!)'})`, 'giu')
}
