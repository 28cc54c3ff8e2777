import { mapStrings } from '@shared/json-text'
import { formatCommandLine } from '@shared/command-line'
import type { EntrySave } from '@shared/config'
import { listTexts, mapTexts } from '@shared/entry-texts'
import type { Provider } from '@shared/provider'
import type { ServerEntry } from '@shared/server-entry'
import type { Offer } from '@shared/transfer'
import { moveSecrets, replaceSecrets } from '../../config/plain-secrets'
import { fromDraft, keysOf } from '../../config/provider-secrets'
import { secretIds } from '../../config/secrets'
import type { Change } from '../../config/settings-edits'
import { removeUnusedSecrets } from '../../config/unused-secrets'
import { createAssistantStore } from '../../store/assistants'
import type { TransferPorts } from '../ports'
import { lacksOnlyKeys, lacksOnlySecrets } from './refill'
import type { Setup } from './stage'

const STORED = /\$\{secret:([^}]+)\}/g
const UNFILLED = '<YOUR_SECRET>'
const VARIABLE = /\$\{(?!secret:)[^{}]+\}?|\{(?:env|file):[^{}]+\}|%[A-Za-z]\w{2,}%/gi

const variablesIn = (texts: string[]) => [...new Set(texts.flatMap((text) => text.match(VARIABLE) ?? []))]

function offerServer([name, entry]: [string, ServerEntry]): Offer {
  const hidden = mapTexts(
    replaceSecrets(entry, () => '••••'),
    (text) => text.replace(STORED, '••••'),
  )
  const given = listTexts(hidden).filter(({ field }) => !['command', 'args', 'url'].includes(field))
  return {
    name,
    lines: [formatCommandLine(entry), ...given.map(({ field, key = field, text }) => `${key}=${text}`)],
    sends: entry.transport === 'stdio' ? [] : variablesIn(listTexts(entry).map(({ text }) => text)),
  }
}

const offerProvider = ([name, provider]: [string, Provider]): Offer => ({
  name,
  lines: [provider.baseUrl],
  sends: variablesIn([...keysOf(provider), ...Object.values(provider.headers ?? {})]),
})

const localProvider = ({ current }: TransferPorts['settings'], name: string) =>
  Object.hasOwn(current.providers, name) ? current.providers[name] : undefined

/** What is new to this computer. A provider or a server that it has by name gains at most the secrets that it lacks. */
function planSetup({ database, settings, mcpFile }: TransferPorts, setup: Setup) {
  const known = new Map(
    createAssistantStore(database)
      .list()
      .map(({ id, updatedAt }) => [id, updatedAt]),
  )
  const { entries, invalid } = mcpFile.config
  const providers = Object.groupBy(setup.providers, ([name, provider]) => {
    const local = localProvider(settings, name)
    return local && !lacksOnlyKeys(local, provider) ? 'here' : 'fresh'
  })
  const servers = Object.groupBy(setup.servers, ([name, entry]) => {
    const local = entries[name]
    return name in invalid || (local && !lacksOnlySecrets(local, entry)) ? 'here' : 'fresh'
  })
  return {
    assistants: setup.assistants.filter(({ id, updatedAt }) => updatedAt > (known.get(id) ?? -1)),
    providers: providers.fresh ?? [],
    servers: servers.fresh ?? [],
    alreadyHere: [...(providers.here ?? []), ...(servers.here ?? [])].map(([name]) => name),
  }
}

export function previewSetup(ports: TransferPorts, setup: Setup) {
  const { assistants, providers, servers, alreadyHere } = planSetup(ports, setup)
  return {
    assistants: assistants.map(({ name }) => name),
    providers: providers.map(offerProvider),
    servers: servers.map(offerServer),
    alreadyHere,
  }
}

export interface Choice {
  providers: string[]
  servers: string[]
}

export async function mergeSetup(ports: TransferPorts, setup: Setup, choice: Choice) {
  const { secrets, settings, mcpFile, database } = ports
  const plan = planSetup(ports, setup)
  const stored: string[] = []

  async function store(value: string) {
    const reference = await secrets.store(value)
    stored.push(...secretIds(reference))
    return reference
  }

  /** A reference stands only for a value that came with it, never for a secret of this computer. */
  async function withOwnSecrets<Value>(value: Value): Promise<Value> {
    const references = new Map<string, string>()
    for (const id of new Set(secretIds(JSON.stringify(value)))) {
      const secret = setup.secrets.get(id)
      if (secret !== undefined) references.set(id, await store(secret))
    }
    return mapStrings(value, (text) =>
      text.replace(STORED, (_, id: string) => references.get(id) ?? UNFILLED),
    )
  }

  try {
    const entries = new Map<string, ServerEntry>()
    const refills: EntrySave[] = []
    for (const [name, given] of plan.servers.filter(([offered]) => choice.servers.includes(offered))) {
      const local = mcpFile.config.entries[name]
      const entry = { ...(await moveSecrets(await withOwnSecrets(given), store)), enabled: false }
      if (local) refills.push({ name, entry, previous: { name, entry: local } })
      else entries.set(name, entry)
    }

    const changes: Change[] = Object.entries(setup.preferences)
      .filter(([key]) => !(key in settings.current))
      .map(([key, value]) => [[key], value])
    for (const [name, given] of plan.providers.filter(([offered]) => choice.providers.includes(offered))) {
      const provider = await withOwnSecrets(given)
      const keys = keysOf(provider).filter((key) => !key.includes(UNFILLED))
      const headers = Object.entries(provider.headers ?? {}).flatMap(([header, value]) =>
        value.includes(UNFILLED) ? [] : { name: header, value },
      )
      const draft = {
        ...provider,
        ...localProvider(settings, name),
        baseUrl: provider.baseUrl,
        keys,
        headers,
      }
      changes.push([['providers', name], await fromDraft(draft, undefined, store)])
    }
    if (entries.size || refills.length) await mcpFile.addMany(Object.fromEntries(entries), refills)
    if (changes.length) await settings.set(changes)
  } finally {
    await removeUnusedSecrets(ports, stored)
  }
  database.transaction(() => plan.assistants.forEach(createAssistantStore(database).save))
}
