import { z } from 'zod'
import type { Endpoint } from './endpoint'

const TIME_LIMIT = 3000

const withoutTools = z.object({ chat_template_caps: z.object({ supports_tools: z.literal(false) }) })
const loadedModels = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.int().optional() })),
})

/** Reads what a runtime says of itself, beside its compatible API. */
async function look(path: string, { baseUrl, keys: [key] }: Endpoint, send: typeof fetch, stop: AbortSignal) {
  try {
    const response = await send(new URL(path, baseUrl).href, {
      headers: key ? { authorization: `Bearer ${key}` } : {},
      signal: AbortSignal.any([stop, AbortSignal.timeout(TIME_LIMIT)]),
    })
    return (await response.json()) as unknown
  } catch {
    // The request for an answer reports a server that cannot be reached.
    return undefined
  }
}

/** When a model's chat template has no place for tools, llama.cpp's server drops them and answers as usual. */
export async function ignoresTools(
  endpoint: Endpoint,
  send: typeof fetch,
  stop: AbortSignal,
): Promise<boolean> {
  return withoutTools.safeParse(await look('/props', endpoint, send, stop)).success
}

/** Ollama sizes a context to the computer's memory when it loads a model, so only a loaded one can tell. */
export async function loadedContextSize(
  model: string,
  endpoint: Endpoint,
  send: typeof fetch,
  stop: AbortSignal,
): Promise<number | undefined> {
  const loaded = loadedModels.safeParse(await look('/api/ps', endpoint, send, stop)).data?.models
  return loaded?.find(({ name }) => name === model || name === `${model}:latest`)?.context_length || undefined
}
