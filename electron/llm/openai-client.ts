import { OpenAI } from 'openai'
import { _iterSSEMessages } from 'openai/core/streaming'
import { readEvents, type EventReader } from './events'
import type { Exchange } from './exchange'
import { modelIds } from './model-list'

type Carrying = RequestInit & { exchange: Exchange }

let last: OpenAI | undefined

/** A client is slow to build, so one serves many exchanges. Pass `options` with a request to send it through this one. */
export function openAi(exchange: Exchange): { client: OpenAI; options: OpenAI.RequestOptions } {
  const { clientOptions } = exchange
  if (last?.baseURL !== clientOptions.baseURL) {
    last = new OpenAI({
      ...clientOptions,
      fetch: sendThroughExchange,
      adminAPIKey: null,
      organization: null,
      project: null,
      webhookSecret: null,
    })
  }
  return { client: last, options: { fetchOptions: { exchange } as object } }
}

function sendThroughExchange(url: string | URL | Request, init?: RequestInit) {
  return (init as Carrying).exchange.clientOptions.fetch(url, init)
}

/** The SDK's parsed stream hides `[DONE]` and throws on an empty event, so this reads the layer below it. */
export function readOpenAiEvents<Event>(
  response: Response,
  exchange: Exchange,
  onEvent: EventReader<Event>,
): Promise<boolean> {
  return readEvents(_iterSSEMessages(response, new AbortController()), exchange, onEvent)
}

export async function listOpenAiModels(exchange: Exchange): Promise<string[]> {
  const { client, options } = openAi(exchange)
  return modelIds(await client.models.list(options).asResponse(), exchange)
}
