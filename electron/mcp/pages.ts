import { isFields, itemsOf, type Fields } from '../plumbing/json'
import { rawResult } from './transport/wire'

export const MAX_PAGES = 1000
const MAX_FRESH_TIME = 24 * 60 * 60 * 1000

/** For how many milliseconds the server says that a result may be reused. */
export const freshTime = ({ ttlMs }: Fields) =>
  typeof ttlMs === 'number' ? Math.min(Math.max(ttlMs, 0), MAX_FRESH_TIME) : 0

const identify = (item: unknown) =>
  isFields(item) && [item.name, item.uri, item.uriTemplate].filter((part) => typeof part === 'string')

/** Walks a list whose items are under `field`. It is `cut` if it went on past a limit. */
export async function readPages<Page extends Fields>(
  field: string,
  read: (params?: { cursor: string }) => Promise<Page>,
  mostItems = Infinity,
) {
  const pages: { page: Page; items: unknown[] }[] = []
  const cursors = new Set<string>()
  const seen = new Set<string>()
  let freshFor = Infinity
  let count = 0
  let cursor: string | undefined
  while (pages.length < MAX_PAGES && count < mostItems) {
    const page = await read(cursor === undefined ? undefined : { cursor })
    const raw = rawResult(page)
    const items = itemsOf(raw[field])
    // A server that ignores the cursor sends the same page again.
    const contents = JSON.stringify(items.map(identify))
    if (items.length > 0 && seen.has(contents)) return { pages, freshFor, cut: false }
    seen.add(contents)
    pages.push({ page, items: items.slice(0, mostItems - count) })
    count += items.length
    freshFor = Math.min(freshFor, freshTime(raw))
    const { nextCursor } = raw
    if (typeof nextCursor !== 'string' || cursors.has(nextCursor))
      return { pages, freshFor, cut: count > mostItems }
    cursors.add(nextCursor)
    cursor = nextCursor
  }
  return { pages, freshFor, cut: true }
}
