import { z } from 'zod'
import { parseJson } from '../plumbing/json'
import type { Exchange } from './exchange'
import { Failure, unexpectedBody } from './failure'

const entries = z.array(z.object({ id: z.string() }))
// Ollama without models sends `data: null`.
const listSchema = z.union([
  entries,
  z.object({ data: entries.nullable() }).transform(({ data }) => data ?? []),
])

export async function modelIds(response: Response, exchange: Exchange): Promise<string[]> {
  const list = listSchema.safeParse(parseJson(await response.text()))
  if (!list.success) throw unexpectedBody(exchange.head()) ?? new Failure('model-list-missing')
  // Gemini lists resource names, and takes the bare id.
  return [...new Set(list.data.map(({ id }) => id.replace(/^models\/(?=gem)/, '')))].toSorted()
}
