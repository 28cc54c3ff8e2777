import { isDeepStrictEqual } from 'node:util'
import type { ServerEntry } from '@shared/server-entry'

type Pairs = Record<string, string> | undefined

/** Where the new version or a new answer changes a value, it wins. Otherwise the person's edit stands. */
function mergePairs(built: Pairs = {}, edited: Pairs = {}, next: Pairs = {}): Pairs {
  return Object.fromEntries(
    Object.keys({ ...next, ...edited }).flatMap((key) => {
      const value = next[key] === built[key] ? edited[key] : next[key]
      return typeof value === 'string' ? [[key, value]] : []
    }),
  )
}

/** `next`, with what the person has changed by hand since the entry was `built`. */
export function keepHandEdits(built: ServerEntry, edited: ServerEntry, next: ServerEntry): ServerEntry {
  const { enabled } = edited
  if (built.transport === 'stdio' && edited.transport === 'stdio' && next.transport === 'stdio')
    return { ...edited, ...next, enabled, env: mergePairs(built.env, edited.env, next.env) }
  if (built.transport !== 'stdio' && edited.transport !== 'stdio' && next.transport !== 'stdio')
    return { ...edited, ...next, enabled, headers: mergePairs(built.headers, edited.headers, next.headers) }
  return { ...next, enabled }
}

/** A changed command cannot be merged. */
export function hasEditedCommand(built: ServerEntry, edited: ServerEntry): boolean {
  const wordsOf = (entry: ServerEntry) =>
    entry.transport === 'stdio' ? [entry.command, ...(entry.args ?? [])] : []
  return !isDeepStrictEqual(wordsOf(built), wordsOf(edited))
}
