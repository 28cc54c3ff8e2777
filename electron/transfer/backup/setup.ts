import { z } from 'zod'
import { listTexts } from '@shared/entry-texts'
import { ProblemError } from '@shared/problem'
import { providerSchema, type Provider } from '@shared/provider'
import { serverEntrySchema, type ServerEntry } from '@shared/server-entry'
import { preferencesSchema, providerIdSchema } from '@shared/settings'
import { exportServers } from '../../config/export'
import { readMcpText } from '../../config/mcp-text'
import { findPlainSecrets, replaceSecrets } from '../../config/plain-secrets'
import { toProviderView } from '../../config/provider-secrets'
import { secretIds } from '../../config/secrets'
import type { TransferPorts } from '../ports'
import { seal, sealedSchema } from './seal'

/** Not the proxy or the mirrors: they belong to one network, and decide where code and keys travel. */
const carriedPreferences = preferencesSchema.pick({
  language: true,
  theme: true,
  defaultModel: true,
  maxSteps: true,
})

export const connectionsSchema = z.object({
  providers: z.record(providerIdSchema, providerSchema),
  servers: z.record(z.string(), serverEntrySchema),
  secrets: z.record(z.string(), z.string()).default({}),
})

export const setupSchema = connectionsSchema.extend({
  assistants: z.array(z.unknown()),
  preferences: carriedPreferences,
  /** The providers and servers whose secrets are not in the open part. */
  withheld: z.array(z.string()),
  /** The connections again, with their secrets. The addresses are inside, so that no edit can send a key elsewhere. */
  sealed: sealedSchema.optional(),
})

const asRemote = (url: string, headers?: Record<string, string>): ServerEntry => ({
  transport: 'http',
  enabled: false,
  url,
  headers,
})

function withoutKeys(provider: Provider): Provider {
  const { keys, headers } = toProviderView('', provider)
  const open = headers.flatMap(({ name, value }) =>
    typeof value === 'string' && !findPlainSecrets(asRemote('', { [name]: value })).length
      ? [[name, value] as const]
      : [],
  )
  const [address] = listTexts(replaceSecrets(asRemote(provider.baseUrl), () => 'YOUR_SECRET'))
  return {
    ...provider,
    baseUrl: address?.text ?? '',
    apiKey: keys.filter((key) => typeof key === 'string'),
    headers: Object.fromEntries(open),
  }
}

export async function packSetup({ settings, mcpFile, secrets }: TransferPorts, passphrase?: string) {
  const { providers } = settings.current
  const { entries, plainSecrets, problem = settings.view.problem } = mcpFile.config
  // A backup that quietly lacked them would be found out only when it was needed.
  if (problem) throw new ProblemError(problem)
  const hasSecret = (provider: Provider) => JSON.stringify(toProviderView('', provider)).includes('{"kept":')
  const open = {
    preferences: carriedPreferences.parse(settings.current),
    providers: Object.fromEntries(
      Object.entries(providers).map(([id, provider]) => [id, withoutKeys(provider)]),
    ),
    servers: Object.fromEntries(
      [...readMcpText(exportServers(entries)).servers].map(([name, { entry }]) => [name, entry]),
    ),
    withheld: [
      ...Object.entries(providers).filter(([, provider]) => hasSecret(provider)),
      ...Object.entries(entries).filter(
        ([name, entry]) => plainSecrets[name] ?? secretIds(JSON.stringify(entry)).length,
      ),
    ].map(([name]) => name),
  }
  if (!passphrase) return open
  const ids = secretIds(JSON.stringify([providers, entries]))
  const values = await Promise.all(ids.map(async (id) => [id, await secrets.get(id)] as const))
  return {
    ...open,
    sealed: await seal({ providers, servers: entries, secrets: Object.fromEntries(values) }, passphrase),
  }
}
