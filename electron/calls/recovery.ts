import type { Handlers } from '@shared/ipc/call'
import type { recoveryCalls } from '@shared/ipc/recovery'
import type { Hub } from '../hub'
import { newestCopy } from '../store/migrate'
import type { Storage } from '../store/storage'

interface Ports {
  databasePath: string
  hub: Hub
  storage: Storage
  showFile(path: string): void
}

export function recoveryHandlers(ports: Ports): Handlers<typeof recoveryCalls> {
  return {
    'recovery.hasCopy': () => Boolean(newestCopy(ports.databasePath)),
    'recovery.showKept': () => ports.showFile(ports.hub.state.storage.repair?.keptAt ?? ports.databasePath),
    'recovery.dismiss': () => ports.storage.dismissRepair(),
  }
}
