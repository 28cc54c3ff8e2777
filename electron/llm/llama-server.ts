import { z } from 'zod'
import type { Endpoint } from './endpoint'

const TIME_LIMIT = 3000

const withoutTools = z.object({ chat_template_caps: z.object({ supports_tools: z.literal(false) }) })

/** When a model's chat template has no place for tools, llama.cpp's server drops them and answers as usual. */
export async function ignoresTools(
  { baseUrl, keys: [key] }: Endpoint,
  send: typeof fetch,
  stop: AbortSignal,
): Promise<boolean> {
  try {
    const response = await send(new URL('/props', baseUrl).href, {
      headers: key ? { authorization: `Bearer ${key}` } : {},
      signal: AbortSignal.any([stop, AbortSignal.timeout(TIME_LIMIT)]),
    })
    return withoutTools.safeParse(await response.json()).success
  } catch {
    // The request itself reports a server that cannot be reached.
    return false
  }
}
