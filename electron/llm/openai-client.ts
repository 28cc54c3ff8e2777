import { OpenAI } from 'openai'
import { _iterSSEMessages } from 'openai/core/streaming'
import { readEvents, type EventReader } from './events'
import type { Exchange } from './exchange'
import { modelIds } from './model-list'

export function openAiClient(exchange: Exchange): OpenAI {
  return new OpenAI({
    ...exchange.clientOptions,
    adminAPIKey: null,
    organization: null,
    project: null,
    webhookSecret: null,
  })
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
  return modelIds(await openAiClient(exchange).models.list().asResponse(), exchange)
}
