import type { EntrySave, McpConfig } from '@shared/config'

/** What the file has under a name: an entry, an invalid one (without `entry`), or nothing. */
export function listedAs({ entries, invalid }: McpConfig, name: string): EntrySave['previous'] {
  if (Object.hasOwn(entries, name)) return { name, entry: entries[name] }
  return Object.hasOwn(invalid, name) ? { name } : undefined
}
