/** Small enough to lay out within a frame or two, even as one line of Chinese. */
const PAGE_LENGTH = 16_000
export const MOST_MATCHES = 10_000

/** Pages handled between two turns of the event loop. */
const BATCH = 64

export interface Match {
  page: number
  /** Within its page. The match may run on into the next. */
  start: number
}

const breathe = () => new Promise((resolve) => setTimeout(resolve))

/** After the last line break in the page's second half, and never inside a character. */
function pageEnd(text: string, length: number): number {
  const half = Math.floor(length / 2)
  const lineBreak = text.slice(half, length).lastIndexOf('\n')
  if (lineBreak >= 0) return half + lineBreak + 1
  return (text.codePointAt(length - 1) ?? 0) > 0xffff ? length + 1 : length
}

export async function toPages(pieces: AsyncIterable<string> | Iterable<string>, length = PAGE_LENGTH) {
  const pages: string[] = []
  let rest = ''
  for await (const piece of pieces) {
    rest += piece
    while (rest.length > length) {
      const end = pageEnd(rest, length)
      pages.push(rest.slice(0, end))
      rest = rest.slice(end)
      if (pages.length % BATCH === 0) await breathe()
    }
  }
  return rest ? [...pages, rest] : pages
}

/** The first matches of `query`, in any letter case, those that cross from one page to the next included. */
export async function findMatches(pages: string[], query: string, signal: AbortSignal): Promise<Match[]> {
  const pattern = new RegExp(RegExp.escape(query), 'gi')
  const matches: Match[] = []
  let from = 0
  for (const [page, own] of pages.entries()) {
    const text = own + (pages[page + 1]?.slice(0, query.length - 1) ?? '')
    pattern.lastIndex = from
    from = 0
    for (const { index: start } of text.matchAll(pattern)) {
      if (matches.push({ page, start }) === MOST_MATCHES) return matches
      from = Math.max(0, start + query.length - own.length)
    }
    if (page % BATCH === BATCH - 1) await breathe()
    signal.throwIfAborted()
  }
  return matches
}
