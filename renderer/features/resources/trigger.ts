import type { CatalogItem, CatalogName } from '@shared/catalog'

const MAX_QUERY = 100

/** An `@word` before the caret, or a `/word` that is the whole message. */
export interface Trigger {
  of: CatalogName
  start: number
  query: string
}

export function findTrigger(text: string, caret: number): Trigger | undefined {
  const before = text.slice(Math.max(0, caret - MAX_QUERY), caret)
  if (text === before && /^\/[^\s/]*$/.test(text)) return { of: 'prompts', start: 0, query: text.slice(1) }
  // Chinese is written without spaces, so one is not required. The characters of an e-mail address are ruled out.
  const query = /(?:^|[\s\P{ASCII}(])(?<![\p{Script=Latin}])@([^\s@]*)$/u.exec(before)?.[1]
  return query === undefined ? undefined : { of: 'resources', start: caret - query.length - 1, query }
}

/** 2 where the item's name begins with the query, 1 where it is found elsewhere, and otherwise 0. */
export function closeness({ kind, id, title, description = '' }: CatalogItem, query: string): number {
  const wanted = query.trim().toLowerCase()
  const names = kind === 'prompt' ? [title, id] : [title]
  if (names.some((name) => name.toLowerCase().startsWith(wanted))) return 2
  return Number(`${title} ${id} ${description}`.toLowerCase().includes(wanted))
}
