import { ProblemError } from '@shared/problem'
import { isAsleep } from '@shared/server'
import type { ServerEntry } from '@shared/server-entry'
import { MASK, type Masker } from '../config/mask'
import { secretValues } from '../config/variables'
import type { RemoteServer } from '../llm/stream'
import type { SignIns } from '../mcp/oauth/sign-ins'
import type { Server } from '../mcp/servers'
import type { Permissions } from './permissions'
import { whyNotPublic } from './public-address'

export interface OfferPorts {
  permissions: Permissions
  signIns: Pick<SignIns, 'accountFor'>
  masker: Masker
  resolve(entry: ServerEntry): Promise<ServerEntry>
}

/** The entry as a provider would get it, and its address as the person is shown it. Throws why it cannot be given. */
export async function publicEntry({ resolve, masker }: OfferPorts, written: ServerEntry) {
  const entry = written.transport === 'stdio' ? written : await resolve(written)
  if (entry.transport === 'stdio') throw new ProblemError({ code: 'provider-run-local' })
  const url = URL.parse(entry.url)
  const masked = masker.text(entry.url)
  if (!url) throw new ProblemError({ code: 'address-invalid', values: { url: masked } })
  const problem = whyNotPublic(url)
  if (problem) throw new ProblemError(problem)
  // An address that is itself a secret still shows its host, which is what the person judges.
  return { entry, address: URL.parse(masked)?.origin === url.origin ? masked : `${url.origin}/${MASK}` }
}

/** The server with its credentials, if the person gave it to the provider at the address that it now has. */
export async function offerServer(
  ports: OfferPorts,
  { name, entry: written, view }: Pick<Server, 'name' | 'entry' | 'view'>,
): Promise<RemoteServer | undefined> {
  const chosen = view.options?.runByProvider
  // Only a live connection shows that the tools are still the ones that were allowed.
  if (!chosen || view.state.kind !== 'ready' || isAsleep(view)) return undefined
  const { entry, address } = await publicEntry(ports, written)
  if (address !== chosen) return undefined

  const given = Object.entries(entry.headers ?? {})
  const bearer = given.find(([header, value]) => /^authorization$/i.test(header) && /^Bearer /i.test(value))
  const token = bearer?.[1].replace(/^Bearer +/i, '') ?? (await ports.signIns.accountFor(entry)?.token())
  ports.masker.remember(token ?? '')
  const isSecret = token && ports.masker.text(token) !== token
  return {
    name,
    url: entry.url,
    token,
    headers: Object.fromEntries(given.filter((header) => header !== bearer)),
    secrets: [...secretValues(entry), ...(isSecret ? [token] : [])],
    tools: view.tools
      .map((tool) => ({
        name: tool.name,
        description: tool.description,
        inputSchema: tool.inputSchema,
        ruleId: ports.permissions.alwaysAllowing(name, tool),
      }))
      .sort((first, second) => (first.name < second.name ? -1 : 1)),
  }
}
