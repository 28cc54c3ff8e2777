import type { ServerEntry } from '@shared/server-entry'
import type { ServerPorts } from './ports'
import { Server } from './server'

export type { Server, ServerPorts }

export interface Servers {
  /** Starts, stops and restarts only what changed. `lazily` leaves asleep those that start on first use. */
  sync(entries: Record<string, ServerEntry>, start?: 'now' | 'lazily'): void
  get(name: string): Server | undefined
  /** In the order of the entries. */
  list(): Server[]
  /** Resolves when no process is left. */
  close(): Promise<void>
}

export function createServers(ports: ServerPorts): Servers {
  let servers = new Map<string, Server>()
  const leaving = new Map<string, Promise<void>>()
  let closed = false

  function dismiss(server: Server): void {
    const gone = server.close().then(() => {
      if (leaving.get(server.name) === gone) leaving.delete(server.name)
    })
    leaving.set(server.name, gone)
  }

  return {
    sync(entries, start = 'now') {
      if (closed) return
      const previous = servers
      const wanted = Object.entries(entries).map(([name, entry]) => ({
        entry,
        server: previous.get(name) ?? new Server(name, entry, ports, leaving.get(name)),
      }))
      // Replaced before any callback runs, so that a callback finds what it is told about.
      servers = new Map(wanted.map(({ server }) => [server.name, server]))
      for (const server of previous.values()) {
        if (servers.has(server.name)) continue
        server.forget()
        dismiss(server)
        ports.onRemove(server.name)
      }
      for (const { server, entry } of wanted) {
        if (previous.has(server.name)) server.update(entry, start)
        else server.restart(start)
      }
    },
    get: (name) => servers.get(name),
    list: () => [...servers.values()],
    async close() {
      closed = true
      for (const server of servers.values()) dismiss(server)
      await Promise.all(leaving.values())
    },
  }
}
