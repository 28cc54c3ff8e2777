import { z } from 'zod'

export const providerSchema = z.object({
  api: z.enum(['openai-chat', 'openai-responses', 'anthropic']).default('openai-chat'),
  baseUrl: z.string(),
  /** Text, `${env:NAME}` or `${secret:id}`. */
  apiKey: z.string().optional(),
  models: z.array(z.string()).default([]),
})

export type Provider = z.infer<typeof providerSchema>

export interface Usage {
  input: number
  output: number
  cached?: number
}

/** Splits `provider/model`. Model ids may hold slashes; provider ids may not. */
export function parseModelRef(ref: string): { providerId: string; model: string } {
  const [providerId = '', ...rest] = ref.split('/')
  return { providerId, model: rest.join('/') }
}
