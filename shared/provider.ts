import { z } from 'zod'

const amount = z.number().nonnegative()

/** Per million tokens. Cache reads and writes cost as much as other input unless priced. */
const priceSchema = z.object({
  input: amount,
  output: amount,
  cached: amount.optional(),
  cacheWrite: amount.optional(),
  currency: z.enum(['USD', 'CNY']).default('USD'),
})

/** A missing key means "not known". */
const modelSettingsSchema = z.object({
  vision: z.boolean().optional(),
  audio: z.boolean().optional(),
  tools: z.enum(['native', 'prompted']).optional(),
  reasoningEffort: z.enum(['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']).optional(),
  contextSize: z.int().positive().optional(),
  maxOutput: z.int().positive().optional(),
  price: priceSchema.optional(),
})

export type ModelSettings = z.infer<typeof modelSettingsSchema>

export const providerSchema = z.object({
  api: z.enum(['openai-chat', 'openai-responses', 'anthropic']).default('openai-chat'),
  baseUrl: z.string(),
  /** Text, `${env:NAME}` or `${secret:id}`. The keys of a list take turns. */
  apiKey: z.union([z.string(), z.array(z.string())]).optional(),
  models: z.array(z.string()).default([]),
  /** Whose rules apply, when the address does not tell. */
  preset: z.string().optional(),
  /** Values are expanded like `apiKey`. */
  headers: z.record(z.string(), z.string()).optional(),
  /** How long the provider may send no byte at all. */
  idleSeconds: z.number().positive().max(86_400).optional(),
  modelSettings: z.record(z.string(), modelSettingsSchema).optional(),
})

export type Provider = z.infer<typeof providerSchema>

/** A provider as its form holds it. `kept` points at a saved value that the window has never seen. */
export const providerDraftSchema = providerSchema.omit({ apiKey: true, headers: true }).extend({
  savedId: z.string().optional(),
  keys: z.array(z.union([z.string(), z.object({ kept: z.int().nonnegative() })])),
  headers: z.array(
    z.object({ name: z.string(), value: z.union([z.string(), z.object({ kept: z.string() })]) }),
  ),
})

export type ProviderDraft = z.infer<typeof providerDraftSchema>

export interface Usage {
  /** All of it, including what was read from or written to the cache. */
  input: number
  output: number
  cached?: number
  cacheWrite?: number
}
