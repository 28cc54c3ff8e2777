import { useEffect, useState } from 'react'
import type { Content } from '@shared/ipc/inspector'
import { blobUrl } from '@shared/links'
import { findMatches, toPages, type Match } from './pages'

async function load(content: Content, signal: AbortSignal): Promise<string[]> {
  if ('text' in content) return toPages([content.text])
  const { ok, body } = await fetch(blobUrl(content.blob, 'text/plain'), { signal })
  if (!ok || !body) throw new Error('The text is gone')
  return toPages(body.pipeThrough(new TextDecoderStream()))
}

/** Nothing while it loads. */
export function usePages(content: Content): string[] | 'gone' | undefined {
  const [pages, setPages] = useState<string[] | 'gone'>()
  useEffect(() => {
    const closed = new AbortController()
    load(content, closed.signal).then(setPages, () => closed.signal.aborted || setPages('gone'))
    return () => closed.abort()
  }, [content])
  return pages
}

/** Where the reader is: its page, and its place among the matches of `query`. */
export function usePlace(pages: string[], query: string) {
  const [page, setPage] = useState(0)
  const [search, setSearch] = useState<{ query: string; matches: Match[]; at: number }>()

  useEffect(() => {
    if (!query) return undefined
    const stale = new AbortController()
    findMatches(pages, query, stale.signal).then(
      (matches) => {
        setSearch({ query, matches, at: 0 })
        if (matches[0]) setPage(matches[0].page)
      },
      () => {},
    )
    return () => stale.abort()
  }, [pages, query])

  const found = search?.query === query ? search : undefined

  function step(by: 1 | -1) {
    if (!found?.matches.length) return
    const at = (found.at + by + found.matches.length) % found.matches.length
    setSearch({ ...found, at })
    setPage(found.matches[at]?.page ?? 0)
  }

  return { page, setPage, found, step }
}
