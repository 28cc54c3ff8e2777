import type { Provider } from '@shared/provider'
import type { ServerEntry } from '@shared/server-entry'
import { exportServers } from '../../config/export'
import { hasKeys, hasSecrets, secretTexts, withoutKeys } from '../backup/setup'

/** Whether `local` is what `incoming` leaves without its keys, as after a restore with no passphrase. */
export function lacksOnlyKeys(local: Provider, incoming: Provider): boolean {
  return hasKeys(incoming) && secretTexts(local) === secretTexts(withoutKeys(incoming))
}

/** The same for a server. One in which the person has typed a secret since is theirs. */
export function lacksOnlySecrets(local: ServerEntry, incoming: ServerEntry): boolean {
  const open = (entry: ServerEntry) => exportServers({ server: { ...entry, enabled: false } })
  return hasSecrets(incoming) && !hasSecrets(local) && open(local) === open(incoming)
}
