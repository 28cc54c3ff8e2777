import { createHash } from 'node:crypto'
import { join } from 'node:path'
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

  return {
    accountFor,
    find: async (written: ServerEntry) => accountFor(await ports.resolve(written)),
  }
}
