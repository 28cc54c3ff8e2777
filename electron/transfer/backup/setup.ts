import { dirname } from 'node:path'
import { z } from 'zod'
import { listTexts } from '@shared/entry-texts'
import { ProblemError } from '@shared/problem'
import { providerSchema, type Provider } from '@shared/provider'
import { serverEntrySchema, type ServerEntry } from '@shared/server-entry'
import { preferencesSchema, providerIdSchema } from '@shared/settings'
import { exportServers } from '../../config/export'
import { readMcpText } from '../../config/mcp-text'
import { findPlainSecrets, replaceSecrets } from '../../config/plain-secrets'
import { keysOf, toProviderView } from '../../config/provider-secrets'
import { secretIds } from '../../config/secrets'
import { bundlesFolder } from '../../install/records'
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
  /** The servers that run from a bundle, whose files are not in a backup. */
  bundles: z.array(z.string()).default([]),
  /** The connections again, with their secrets. The addresses are inside, so that no edit can send a key elsewhere. */
  sealed: sealedSchema.optional(),
})

const asRemote = (url: string, headers?: Record<string, string>): ServerEntry => ({
  transport: 'http',
  enabled: false,
  url,
  headers,
})

export function withoutKeys(provider: Provider): Provider {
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

/** Every text of a provider that can hold a key. */
export const secretTexts = (provider: Provider) =>
  JSON.stringify([provider.baseUrl, provider.headers ?? {}, keysOf(provider)])

export const hasKeys = (provider: Provider) => secretTexts(provider) !== secretTexts(withoutKeys(provider))

export const hasSecrets = (entry: ServerEntry) =>
  findPlainSecrets(entry).length > 0 || secretIds(JSON.stringify(entry)).length > 0

export async function packSetup({ home, settings, mcpFile, secrets }: TransferPorts, passphrase?: string) {
  const { providers } = settings.current
  const { entries, problem = settings.view.problem } = mcpFile.config
  // A backup that quietly lacked them would be found out only when it was needed.
  if (problem) throw new ProblemError(problem)
  const open = {
    preferences: carriedPreferences.parse(settings.current),
    providers: Object.fromEntries(
      Object.entries(providers).map(([id, provider]) => [id, withoutKeys(provider)]),
    ),
    servers: Object.fromEntries(
      [...readMcpText(exportServers(entries)).servers].map(([name, { entry }]) => [name, entry]),
    ),
    withheld: [
      ...Object.entries(providers).filter(([, provider]) => hasKeys(provider)),
      ...Object.entries(entries).filter(([, entry]) => hasSecrets(entry)),
    ].map(([name]) => name),
    bundles: Object.entries(entries).flatMap(([name, entry]) =>
      entry.transport === 'stdio' && dirname(entry.cwd ?? '') === bundlesFolder(home) ? name : [],
    ),
  }
  if (!passphrase) return open
  const ids = secretIds(JSON.stringify([providers, entries]))
  const values = await Promise.all(ids.map(async (id) => [id, await secrets.get(id)] as const))
  return {
    ...open,
    sealed: await seal({ providers, servers: entries, secrets: Object.fromEntries(values) }, passphrase),
  }
}
