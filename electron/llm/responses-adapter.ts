import type {
  Response as WireResponse,
  ResponseOutputItem,
  ResponseStreamEvent,
} from 'openai/resources/responses/responses'
import type { Adapter } from './adapter'
import { checkParts } from './answer-checks'
import { Failure, refusal } from './failure'
import { listOpenAiModels, openAi, readOpenAiEvents } from './openai-client'
import { callIn, reportCall } from './responses-remote'
import {
  fewestOutputTokens,
  reasoningItem,
  responsesRequest,
  type ResponsesOpaque,
} from './responses-request'
import type { ModelCall, ModelRequest, RemoteCall, Reply } from './stream'
import { estimateTokens } from './token-estimate'
import { firstTokens } from './token-share'

/** Keeps each reasoning item with the item that it led to, as the API wants them back in that order. */
function sortOutput(items: Iterable<ResponseOutputItem>, request: ModelRequest): Omit<Reply, 'finish'> {
  const calls: ModelCall[] = []
  const approvals: RemoteCall[] = []
  let warning: Reply['warning']
  const opaque: ResponsesOpaque = { reasoning: [] }
  const waiting: ResponsesOpaque['reasoning'] = []
  for (const item of items) {
    // Nothing is stored at the provider, so reasoning without its encrypted content cannot be referred to.
    const reasoning = reasoningItem.safeParse(item).data
    if (reasoning) waiting.push(reasoning)
    if (item.type === 'message') {
      opaque.reasoning.push(...waiting.splice(0))
      opaque.phase = item.phase ?? undefined
    }
    if (item.type === 'mcp_list_tools') {
      if (item.error) warning = { code: 'provider-run-failed', detail: item.error }
      else opaque.listings = [...(opaque.listings ?? []), item]
    }
    if (item.type === 'mcp_approval_request')
      approvals.push(callIn(request, item, { reasoning: waiting.splice(0), asked: item }))
    if (item.type === 'function_call') {
      const before = waiting.length > 0 ? { reasoning: waiting.splice(0) } : undefined
      calls.push({ id: item.call_id, name: item.name, arguments: item.arguments ?? '', opaque: before })
    }
  }
  const isNeeded = opaque.reasoning.length > 0 || opaque.phase || opaque.listings
  return { calls, approvals, warning, opaque: isNeeded ? opaque : undefined }
}

const callIdOf = (item: ResponseOutputItem) => (item.type === 'function_call' ? item.call_id : undefined)

export const responsesAdapter: Adapter = {
  list: listOpenAiModels,

  async stream(request, target, exchange, output) {
    const { client, options } = openAi(exchange)
    const response = await client.responses.create(responsesRequest(request, target), options).asResponse()
    /** Some gateways give every item the same index, so an index alone does not name one. */
    const items: { index: number; item: ResponseOutputItem; isDone: boolean }[] = []
    let result: WireResponse | undefined
    let isCut = false
    let reasoned = false
    const { maxTokens = Infinity } = request
    // The API was allowed more than the caller was, so the text waits until its length is known.
    const held: string[] | undefined = maxTokens < fewestOutputTokens ? [] : undefined

    function keep(index: number, item: ResponseOutputItem, isDone: boolean) {
      const here = items.filter((entry) => entry.index === index && entry.item.type === item.type)
      // An item that ends under another id than it began with is still one call.
      const known =
        here.findLast((entry) => callIdOf(entry.item) === callIdOf(item)) ??
        here.find((entry) => isDone && !entry.isDone)
      if (known) Object.assign(known, { item, isDone })
      else checkParts(items.push({ index, item, isDone }))
    }

    await readOpenAiEvents<ResponseStreamEvent>(response, exchange, (event) => {
      switch (event.type) {
        case 'response.output_text.delta':
        case 'response.refusal.delta':
          if (held) held.push(event.delta)
          else output.text(event.delta)
          break
        case 'response.reasoning_summary_part.added':
          if (reasoned) output.reasoning('\n\n')
          break
        case 'response.reasoning_summary_text.delta':
        case 'response.reasoning_text.delta':
          reasoned = true
          output.reasoning(event.delta)
          break
        case 'response.output_item.added':
        case 'response.output_item.done':
          keep(event.output_index, event.item, event.type === 'response.output_item.done')
          if (event.item.type === 'mcp_call' && event.type === 'response.output_item.done')
            reportCall(request, event.item)
          break
        case 'response.function_call_arguments.delta':
        case 'response.function_call_arguments.done': {
          const item = items.findLast(({ index }) => index === event.output_index)?.item
          if (item?.type !== 'function_call') break
          item.arguments =
            'delta' in event ? (item.arguments ?? '') + event.delta : event.arguments || item.arguments
          break
        }
        case 'response.completed':
        case 'response.incomplete':
          result = event.response
          isCut = event.type === 'response.incomplete'
          return 'last'
        case 'response.failed':
          throw refusal(JSON.stringify(event.response.error ?? {}))
        default:
          if (!event.type) throw new Failure('stream-malformed', JSON.stringify(event))
      }
      return undefined
    })

    if (!result) throw new Failure('stream-interrupted')
    const { usage } = result
    const reason = result.incomplete_details?.reason
    if (reason === 'content_filter') throw new Failure('content-filtered', reason)
    const written = sortOutput(
      items.map(({ item }) => item),
      request,
    )
    let isOver = false
    if (held) {
      const spent = usage
        ? usage.output_tokens - (usage.output_tokens_details?.reasoning_tokens ?? 0)
        : estimateTokens([...held, ...written.calls.map((call) => call.name + call.arguments)].join(''))
      isOver = Math.max(spent, held.length) > maxTokens
      output.text(firstTokens(held, spent, maxTokens))
    }
    return {
      finish: { kind: isCut || reason || isOver ? 'length' : 'complete' },
      ...(isOver ? { calls: [] } : written),
      usage: usage
        ? {
            input: usage.input_tokens,
            output: usage.output_tokens,
            cached: usage.input_tokens_details?.cached_tokens,
            cacheWrite: usage.input_tokens_details?.cache_write_tokens,
          }
        : undefined,
    }
  },
}
