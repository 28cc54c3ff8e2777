import type { SamplingPolicy, Spending } from '@shared/permission'
import type { Database } from './database'

/** A thing as the person saw it: a hash of all of it, and masked text to show what changed. */
export interface Seen {
  fingerprint: string
  text: string
}

export interface Grant {
  id: string
  server: string
  tool: string
  chatId: string | null
  createdAt: number
  launch: Seen
  definition: Seen
}

export interface ServerPolicy {
  server: string
  sampling: SamplingPolicy
  /** The launch settings that `sampling` was chosen for. */
  launch?: Seen
  spent: Spending & { day: string }
  total: Spending
  muted: boolean
}

export type PermissionStore = ReturnType<typeof createPermissionStore>

export function createPermissionStore(database: Database, onChange: () => void) {
  return {
    grants: () => database.bodies<Grant>('SELECT body FROM grants ORDER BY server, tool'),
    grantsFor: (server: string, tool: string) =>
      database.bodies<Grant>('SELECT body FROM grants WHERE server = ? AND tool = ?', server, tool),
    /** Takes the place of an earlier grant of the same reach. */
    addGrant(grant: Grant) {
      const { id, server, tool, chatId } = grant
      database.transaction(() => {
        database.run(
          'DELETE FROM grants WHERE server = ? AND tool = ? AND chat_id IS ?',
          server,
          tool,
          chatId,
        )
        database.run(
          'INSERT INTO grants VALUES (?, ?, ?, ?, ?)',
          id,
          server,
          tool,
          chatId,
          JSON.stringify(grant),
        )
      })
      onChange()
    },
    removeGrant(id: string) {
      database.run('DELETE FROM grants WHERE id = ?', id)
      onChange()
    },
    policyServers: () =>
      database.rows<{ server: string }>('SELECT server FROM server_policies').map(({ server }) => server),
    policy: (server: string): ServerPolicy =>
      database.bodies<ServerPolicy>('SELECT body FROM server_policies WHERE server = ?', server)[0] ?? {
        server,
        sampling: { kind: 'ask' },
        spent: { day: '', requests: 0, tokens: 0 },
        total: { requests: 0, tokens: 0 },
        muted: false,
      },
    savePolicy(policy: ServerPolicy) {
      database.run(
        'INSERT OR REPLACE INTO server_policies VALUES (?, ?)',
        policy.server,
        JSON.stringify(policy),
      )
      onChange()
    },
  }
}
