import { createHash } from 'node:crypto'
import { join } from 'node:path'
import type { McpConfig } from '@shared/config'
import { isWebAddress } from '@shared/links'
import type { RemoteEntry, ServerEntry } from '@shared/server-entry'
import type { AppEvent } from '@shared/state'
import type { Language } from '@shared/text/phrase'
import type { Masker } from '../../config/mask'
import type { Secrets } from '../../config/secrets'
import { Account } from './account'
import { createGrantStore } from './grant-store'

interface Ports {
  home: string
  fetch: typeof fetch
  secrets: Secrets
  masker: Masker
  settings: { readonly view: { shownLanguage: Language } }
  openUrl(url: string): Promise<void>
  resolve(entry: ServerEntry): Promise<ServerEntry>
  emit(event: AppEvent): void
}

export type SignIns = ReturnType<typeof createSignIns>

/** Hashed, since an address can hold a key. */
function keyOf({ url, oauth }: RemoteEntry): string {
  const identity = [new URL(url).href, oauth?.clientId, oauth?.grantType === 'client_credentials']
  return createHash('sha256').update(JSON.stringify(identity)).digest('hex')
}

/** An account belongs to an address and a client, so it survives a new name and never follows a new address. */
export function createSignIns(ports: Ports) {
  const accounts = new Map<string, Account>()
  const accountPorts = {
    ...ports,
    store: createGrantStore(join(ports.home, 'sign-ins.json'), ports.secrets),
    language: () => ports.settings.view.shownLanguage,
    onChange: () => ports.emit({ type: 'records-changed' }),
  }

  /** For an entry whose variables are expanded. One that brings its own authorization has no account. */
  function accountFor(entry: ServerEntry): Account | undefined {
    if (entry.transport === 'stdio' || !isWebAddress(entry.url)) return undefined
    if (Object.keys(entry.headers ?? {}).some((name) => /^authorization$/i.test(name))) return undefined
    const key = keyOf(entry)
    const account = accounts.get(key) ?? new Account(key, entry, accountPorts)
    accounts.set(key, account)
    account.update(entry)
    return account
  }

  /** Undefined for an entry whose address or client cannot be told now, as with an unset variable. */
  async function keysOf(entry: ServerEntry): Promise<string[] | undefined> {
    if (entry.transport === 'stdio') return []
    const { transport, url, oauth: { clientId, grantType } = {} } = entry
    return ports
      .resolve({ transport, url, enabled: true, oauth: { clientId, grantType } })
      .then((resolved) => (resolved.transport === 'stdio' ? [] : [keyOf(resolved)]))
      .catch(() => undefined)
  }

  /**
   * Ends the sign-ins that neither the config nor `held` uses. While the config does not show for certain what is in use,
   * it ends only that of the entry that the person has just `removed`.
   */
  async function sweep(
    { entries, invalid, problem, text }: McpConfig,
    held: ServerEntry[],
    removed?: ServerEntry,
  ) {
    const stored = accountPorts.store.keys()
    // Telling whose they are may need the keychain.
    if (stored.length === 0) return
    const used = await Promise.all([...Object.values(entries), ...held].map(keysOf))
    const isCertain = !problem && text.trim() && Object.keys(invalid).length === 0 && used.every(Boolean)
    const suspects = isCertain ? stored : ((removed && (await keysOf(removed))) ?? [])
    for (const key of new Set(suspects).difference(new Set(used.flat())))
      await (accounts.get(key)?.signOut() ?? accountPorts.store.remove(key))
  }

  return {
    accountFor,
    sweep,
    find: async (written: ServerEntry) => accountFor(await ports.resolve(written)),
  }
}
