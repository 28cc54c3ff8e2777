import type { ServerEntry } from '@shared/server-entry'

const sorted = (texts: Record<string, string> = {}) =>
  Object.entries(texts).toSorted(([a], [b]) => (a < b ? -1 : 1))

/** The fields whose change restarts a server, in a form whose JSON is the same for equivalent entries. */
export function launchSettings(entry: ServerEntry) {
  const { transport, protocol } = entry
  return entry.transport === 'stdio'
    ? {
        transport,
        protocol,
        command: entry.command,
        args: entry.args ?? [],
        env: sorted(entry.env),
        cwd: entry.cwd,
      }
    : { transport, protocol, url: entry.url, headers: sorted(entry.headers) }
}
