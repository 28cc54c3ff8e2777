import type { approvalCalls } from '@shared/ipc/approvals'
import type { Handlers } from '@shared/ipc/call'
import type { Permissions } from '../approvals/permissions'
import type { Queue } from '../approvals/queue'
import { paced } from '../plumbing/pace'
import type { Audit } from '../store/audit'
import { exportAudit } from '../store/audit-export'
import { saveFile } from './save-file'

interface Ports {
  queue: Queue
  permissions: Permissions
  audit: Audit
  asker: { mute(server: string, muted: boolean): void }
  chooseSavePath(name: string): Promise<string | undefined>
}

export function approvalHandlers(ports: Ports): Handlers<typeof approvalCalls> {
  const { queue, permissions, audit } = ports
  return {
    'requests.decide': ({ id, decision }) => queue.decide(id, decision),
    'permissions.list': permissions.list,
    'permissions.revoke': permissions.revoke,
    'permissions.setSampling': ({ server, policy }) => permissions.setSampling(server, policy),
    'permissions.setMuted': ({ server, muted }) => ports.asker.mute(server, muted),
    'audit.list': async ({ filter, limit }) => ({
      records: await audit.search(filter, limit),
      servers: audit.servers(),
    }),
    'audit.get': audit.get,
    async 'audit.export'({ filter, format }) {
      const path = await ports.chooseSavePath(`parley-audit.${format}`)
      if (path) await saveFile(path, paced(exportAudit(audit.pages(filter), format)))
      return path
    },
  }
}
