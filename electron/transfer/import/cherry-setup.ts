import { z } from 'zod'
import { freeName } from '@shared/free-name'
import type { AnswerStatus } from '@shared/message'
import { presets, type PresetId } from '@shared/presets'
import type { Provider } from '@shared/provider'
import { isLocal, parseAddress } from '@shared/request-url'
import { previewImport } from '../../config/import/preview'
import type { Stage } from './stage'
import { deriveId, safeId } from './tree'
import { optional, words } from './turns'

/** Cherry Studio keeps its ids when it upgrades, so both versions of a backup give the same ones here. */
export const cherryId = (id: string) => deriveId('cherry', id)

export const flag = z.unknown().optional().transform(Boolean)
export const amount = optional(z.number().nonnegative())
export const texts = optional(z.record(z.string(), z.string()))

export const parametersSchema = optional(
  z.object({
    temperature: amount,
    topP: amount,
    maxTokens: optional(z.int().positive()),
    enableTemperature: optional(z.boolean()),
    enableTopP: flag,
    enableMaxTokens: flag,
    mcpMode: words,
  }),
)

/** By version 1's provider types and version 2's endpoint types. `path` ends an address that names no version. */
const APIS: { types: string[]; api: Provider['api']; path: string }[] = [
  {
    types: ['openai', 'openai-compatible', 'new-api', 'mistral', 'qwenlm', 'openai-chat-completions'],
    api: 'openai-chat',
    path: '/v1',
  },
  { types: ['openai-response', 'openai-responses'], api: 'openai-responses', path: '/v1' },
  { types: ['anthropic', 'anthropic-messages'], api: 'anthropic', path: '' },
  { types: ['gemini', 'google-generate-content'], api: 'openai-chat', path: '/v1beta/openai' },
  { types: ['azure-openai'], api: 'openai-chat', path: '/openai/v1' },
  { types: ['ollama', 'ollama-chat'], api: 'openai-chat', path: '/v1' },
]

const PRESETS = new Map<string, PresetId>([
  ['silicon', 'siliconflow'],
  ['dashscope', 'qwen'],
  ['doubao', 'volcengine'],
  ['baidu-cloud', 'qianfan'],
])

export interface CherryProvider {
  id: string
  name?: string
  isEnabled: boolean
  /** The preferred one first. */
  endpoints: { type: string; address?: string }[]
  keys: string[]
  models: string[]
  headers?: Record<string, string>
}

export interface CherryAssistant {
  id: string
  name?: string
  prompt?: string
  provider?: string
  model?: string
  parameters: z.infer<typeof parametersSchema>
  serverIds: string[]
}

export const serverSchema = z.looseObject({ id: z.string(), name: z.string(), type: words })

function addressOf(typed: string, path: string): string {
  // A closing `#` is Cherry Studio's way to say "add nothing".
  const base = typed.trim().replace(/\/?#?$/, '')
  if (typed.trim().endsWith('#')) return base
  if (path.includes('/openai')) return base.replace(/(\/openai)?(\/v1(beta)?)?$/, '') + path
  return /\/v\d+[a-z]*(\/|$)/.test(base) ? base : base + path
}

function endpointOf({ id, endpoints }: CherryProvider): Pick<Provider, 'api' | 'baseUrl'> | undefined {
  for (const { type, address } of endpoints) {
    const known = APIS.find(({ types }) => types.includes(type))
    if (!known || !address || !parseAddress(address)) continue
    const root = type.startsWith('ollama') ? address.replace(/\/api\/?$/, '') : address
    return { api: known.api, baseUrl: addressOf(root, known.path) }
  }
  // Version 2 need not store the address of a provider that it ships with.
  const preset = presets.find((known) => known.id === (PRESETS.get(id) ?? id))
  const isStock = preset && parseAddress(preset.baseUrl) && !endpoints.some(({ address }) => address)
  return isStock ? { api: preset.api, baseUrl: preset.baseUrl } : undefined
}

export type CherrySetup = ReturnType<typeof createCherrySetup>

/** Providers and servers must come before the assistants and messages that name them. */
export function createCherrySetup({ setup, leftOut }: Stage) {
  const providerNames = new Map<string | undefined, string>()
  const serverNames = new Map<string, string>()
  const modelName = (provider: string | undefined, model: string) =>
    `${providerNames.get(provider) ?? provider ?? 'Cherry Studio'}/${model}`

  return {
    modelName,
    addProvider(provider: CherryProvider) {
      const { id, name = id, models, headers } = provider
      const keys = provider.keys.map((key) => key.trim()).filter(Boolean)
      // It lists dozens that the person never touched.
      if (!provider.isEnabled && !keys.length) return
      const endpoint = endpointOf(provider)
      const address = endpoint && parseAddress(endpoint.baseUrl)
      if (!address) return leftOut.add('unusableProviders', name)
      if (!keys.length && !headers && !isLocal(address)) return leftOut.add('keylessProviders', name)
      const wanted = (safeId(id) === id ? name : id).replaceAll('/', '-').trim() || 'provider'
      const free = freeName(wanted, (other) => setup.providers.has(other))
      providerNames.set(id, free)
      setup.providers.set(free, { ...endpoint, apiKey: keys, models, headers })
    },
    addServer(server: z.infer<typeof serverSchema>) {
      const { id, name, type, command, args, env, baseUrl, headers, timeout, disabledTools } = server
      const given = Object.entries({ type, command, args, env, baseUrl, headers, timeout, disabledTools })
      const entry = Object.fromEntries(given.filter(([, value]) => value))
      const read = previewImport(JSON.stringify({ mcpServers: { [name]: entry } }), { host: 'cherry-studio' })
      const [found] = read.error ? [] : read.servers
      if (!found) return leftOut.add('unusableServers', name)
      const free = freeName(found.name, (other) => setup.servers.has(other))
      serverNames.set(id, free)
      setup.servers.set(free, found.entry)
    },
    addAssistant({ id, name, prompt, provider, model, parameters, serverIds }: CherryAssistant) {
      const chosen = parameters?.mcpMode === 'disabled' ? [] : serverIds
      setup.assistants.push({
        id: cherryId(id),
        name: name || id,
        systemPrompt: prompt || undefined,
        model: model && providerNames.has(provider) ? modelName(provider, model) : undefined,
        temperature: parameters?.enableTemperature === false ? undefined : parameters?.temperature,
        topP: parameters?.enableTopP ? parameters.topP : undefined,
        maxTokens: parameters?.enableMaxTokens ? parameters.maxTokens : undefined,
        servers:
          parameters?.mcpMode === 'auto' ? undefined : chosen.flatMap((key) => serverNames.get(key) ?? []),
        // So that it never takes the place of one that was imported before, and perhaps edited since.
        updatedAt: 0,
      })
    },
    assistantId: (id?: string) => setup.assistants.find((known) => id && known.id === cherryId(id))?.id,
  }
}

export function statusOf(status = 'success', detail?: string): AnswerStatus {
  if (status === 'error') return { kind: 'failed', problem: { code: 'imported-failure', detail } }
  return { kind: status === 'success' ? 'complete' : 'stopped' }
}
