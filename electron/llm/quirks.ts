import type { ModelProfile } from '@shared/model-profile'
import { presetOf, type PresetId } from '@shared/presets'
import type { Provider } from '@shared/provider'
import { isLocal, parseAddress } from '@shared/request-url'
import type { SchemaRules } from './fit-schema'

export interface Quirks extends SchemaRules {
  api: Provider['api']
  promptedTools: boolean
  images: boolean
  maxTokensField: 'max_tokens' | 'max_completion_tokens'
  /** For the Messages API, which requires a limit, when the model's own is not known. */
  defaultMaxTokens: number
  /** `false` where only the default is allowed, of `top_p` as well. */
  maxTemperature: number | false
  /** How many stop sequences may be sent. All are enforced here as well. */
  maxStops: number
  forcedToolChoice: boolean
  usageOption: boolean
  effortStyle: 'reasoning_effort' | 'reasoning' | 'enable_thinking' | 'thinking'
  /** `required`: every assistant message needs `reasoning_content`, if only an empty one. */
  reasoningReplay: 'as-received' | 'required' | 'never'
  reasoningSummary: boolean
  /** Reasoning may come in the text, between `<think>` tags. */
  thinkTags: boolean
  thoughtSignatures: boolean
  /** Claude's two ways of being asked to think. */
  thinking: 'adaptive' | 'budget'
  canDisableThinking: boolean
  dropUnboundThinking: boolean
  cacheControl: boolean
  reservedToolNames: string[]
  truncatesSilently: boolean
  /** It can call MCP servers itself. Others that speak the same API are never sent a server's token. */
  runsServers: boolean
}

const defaults = {
  maxTokensField: 'max_tokens',
  defaultMaxTokens: 8192,
  maxTemperature: 2,
  maxStops: 4,
  forcedToolChoice: true,
  usageOption: true,
  effortStyle: 'reasoning_effort',
  reasoningReplay: 'as-received',
  reasoningSummary: false,
  thinkTags: true,
  thoughtSignatures: false,
  thinking: 'budget',
  canDisableThinking: true,
  dropUnboundThinking: false,
  cacheControl: true,
  reservedToolNames: [],
  truncatesSilently: false,
  runsServers: false,
} satisfies Partial<Quirks>

interface Row {
  /** `local` is any address on this computer or its network that no hosted preset claims. */
  at?: (PresetId | 'local')[]
  api?: Provider['api']
  model?: RegExp
  quirks: Partial<Quirks>
}

const openAi: PresetId[] = ['openai', 'azure']
export const moonshotSchemas = { typed: true, basicKeywords: true, limits: { bytes: 15_000, depth: 10 } }
const moonshot = { ...moonshotSchemas, reasoningReplay: 'required' } as const

/** A row applies when all its conditions hold. Later rows win. */
const rows: Row[] = [
  { at: openAi, quirks: { maxTokensField: 'max_completion_tokens' } },
  {
    model: /^(o\d|gpt-([5-9]|\d\d(?!-turbo)))/,
    quirks: { maxTokensField: 'max_completion_tokens', maxTemperature: false, maxStops: 0 },
  },
  { model: /^(o[3-9]|gpt-[5-9])(?!.*chat)/, quirks: { reasoningSummary: true } },
  // From GPT-5.4 on, Chat Completions refuses tools together with reasoning.
  {
    at: openAi,
    api: 'openai-chat',
    model: /^gpt-(5\.[4-9]|[6-9])/,
    quirks: { api: 'openai-responses', thinkTags: false },
  },
  { at: [...openAi, 'anthropic'], quirks: { runsServers: true } },
  { at: ['anthropic'], quirks: { thinkTags: false } },
  { at: openAi, api: 'openai-responses', quirks: { thinkTags: false } },

  { api: 'anthropic', quirks: { plainKeys: true, maxStops: Infinity } },
  { model: /claude/, quirks: { plainKeys: true, maxTemperature: 1 } },
  { model: /claude-[a-z]+-[4-9]/, quirks: { defaultMaxTokens: 32_000 } },
  { model: /claude-[a-z]+-(4[-.][6-9]|[5-9])/, quirks: { thinking: 'adaptive' } },
  { model: /claude-(fable|mythos|[a-z]+-(5[-.][5-9]|[6-9]))/, quirks: { canDisableThinking: false } },
  {
    model: /claude-((fable|mythos)-5[-.][1-9]\b|(opus|sonnet)-5[-.][5-9]|[a-z]+-[6-9])/,
    quirks: { forcedToolChoice: false },
  },

  { at: ['gemini'], quirks: { openApiSubset: true, thoughtSignatures: true } },
  { model: /gemini/i, quirks: { openApiSubset: true } },
  { model: /^(models\/)?gemini-[3-9]/, quirks: { thoughtSignatures: true } },

  { at: ['deepseek'], quirks: { reasoningReplay: 'required' } },
  { model: /deepseek/i, quirks: { reasoningReplay: 'required' } },
  { at: ['moonshot'], quirks: { ...moonshot, maxTemperature: 1 } },
  { model: /kimi|moonshot/i, quirks: moonshot },
  { model: /kimi-k(2\.[5-9]|[3-9])/i, quirks: { maxTemperature: false } },
  { at: ['zhipu'], quirks: { maxTemperature: 1, maxStops: 1 } },
  { model: /^glm-/i, quirks: { maxTemperature: 1, maxStops: 1 } },
  { at: ['qwen'], quirks: { reservedToolNames: ['search'] } },

  { at: ['deepseek', 'moonshot', 'zhipu', 'volcengine'], quirks: { effortStyle: 'thinking' } },
  { at: ['qwen', 'siliconflow', 'qianfan'], quirks: { effortStyle: 'enable_thinking' } },
  { at: ['openrouter'], quirks: { effortStyle: 'reasoning' } },

  { at: ['local', 'ollama', 'lmstudio', 'llamacpp'], quirks: { grammar: true, typed: true } },
  { at: ['ollama'], quirks: { truncatesSilently: true, maxTokensField: 'max_tokens' } },
]

export function quirksOf(provider: Provider, model: string, profile: ModelProfile): Quirks {
  const address = parseAddress(provider.baseUrl)
  const place = presetOf(provider)?.id ?? (address && isLocal(address) ? 'local' : undefined)
  const quirks: Quirks = {
    ...defaults,
    api: provider.api,
    promptedTools: profile.tools === 'prompted',
    images: profile.vision ?? true,
  }
  for (const row of rows) {
    const here = row.at?.some((id) => id === place) ?? true
    if (here && (row.api ?? provider.api) === provider.api && (row.model?.test(model) ?? true))
      Object.assign(quirks, row.quirks)
  }
  return quirks
}
