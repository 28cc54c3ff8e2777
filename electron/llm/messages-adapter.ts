import { Anthropic } from '@anthropic-ai/sdk'
import { Stream } from '@anthropic-ai/sdk/core/streaming'
import type {
  BetaMessageDeltaUsage as MessageDeltaUsage,
  BetaRawContentBlockDelta,
  BetaRawMessageStreamEvent,
} from '@anthropic-ai/sdk/resources/beta/messages/messages'
import type { ProblemCode } from '@shared/problem'
import type { Usage } from '@shared/provider'
import type { Adapter } from './adapter'
import { checkParts } from './answer-checks'
import { readEvents } from './events'
import type { Exchange } from './exchange'
import { Failure } from './failure'
import { followConnector, type OpenBlock } from './messages-connector'
import { messagesRequest, type MessagesOpaque } from './messages-request'
import { modelIds } from './model-list'
import type { ModelCall } from './stream'

const failedStops = new Map<string, ProblemCode>([
  ['model_context_window_exceeded', 'context-overflow'],
  ['refusal', 'content-filtered'],
  ['schema_enforcement_failed', 'provider-failed'],
])

function client(exchange: Exchange): Anthropic {
  return new Anthropic({ ...exchange.clientOptions, authToken: null, webhookKey: null })
}

/** Counts come at the start and again, in part, at the end. */
function usageOf(reports: Partial<MessageDeltaUsage>[]): Usage {
  const latest = (field: keyof MessageDeltaUsage & `${string}_tokens`) =>
    reports.findLast((report) => report[field])?.[field] ?? 0
  const cached = latest('cache_read_input_tokens')
  const cacheWrite = latest('cache_creation_input_tokens')
  return {
    input: latest('input_tokens') + cached + cacheWrite,
    output: latest('output_tokens'),
    cached,
    cacheWrite,
  }
}

/** Keeps each thinking block with the block that it led to, as the API wants them back in that order. */
function sortBlocks(blocks: Iterable<OpenBlock>): { calls: ModelCall[]; opaque?: MessagesOpaque } {
  const calls: ModelCall[] = []
  const thinking: MessagesOpaque['thinking'] = []
  const waiting: MessagesOpaque['thinking'] = []
  for (const { block, json } of blocks) {
    if (block.type === 'thinking') waiting.push({ ...block, signature: block.signature ?? '' })
    if (block.type === 'redacted_thinking') waiting.push(block)
    if (block.type === 'text') thinking.push(...waiting.splice(0))
    if (block.type === 'tool_use') {
      // Some compatible servers put the whole input in the opening event. `{}` there is only a placeholder.
      const opening = JSON.stringify(block.input ?? {}).replace(/^\{\}$/, '')
      calls.push({
        id: block.id,
        name: block.name,
        arguments: json || opening,
        opaque: waiting.length > 0 ? { thinking: waiting.splice(0) } : undefined,
      })
    }
  }
  return { calls, opaque: thinking.length > 0 ? { thinking } : undefined }
}

export const messagesAdapter: Adapter = {
  async list(exchange) {
    return modelIds(
      await client(exchange)
        .get('/v1/models', { query: { limit: 1000 } })
        .asResponse(),
      exchange,
    )
  },

  async stream(request, target, exchange, output) {
    // The SDK's beta method adds a query that compatible servers do not know, so betas go as a header.
    const { betas, ...body } = messagesRequest(request, target)
    const response = await client(exchange)
      .post('/v1/messages', { body, stream: true, headers: { 'anthropic-beta': betas?.join(',') } })
      .asResponse()
    const blocks = new Map<number, OpenBlock>()
    const usageReports: Partial<MessageDeltaUsage>[] = []
    const connector = followConnector(request)
    let stopReason: string | undefined

    function readDelta(delta: BetaRawContentBlockDelta, open?: OpenBlock) {
      if (delta.type === 'text_delta') output.text(delta.text)
      if (delta.type === 'text_delta' && open?.block.type === 'text') open.block.text += delta.text
      if (delta.type === 'input_json_delta' && open) open.json += delta.partial_json
      if (open?.block.type !== 'thinking') return
      if (delta.type === 'signature_delta')
        open.block.signature = (open.block.signature ?? '') + delta.signature
      if (delta.type === 'thinking_delta' && delta.thinking) {
        open.block.thinking += delta.thinking
        output.reasoning(delta.thinking)
      }
    }

    // Raw events, because the SDK's parsed stream drops those without an `event:` line.
    await readEvents<BetaRawMessageStreamEvent>(Stream.rawEvents(response), exchange, (event) => {
      switch (event.type) {
        case 'message_start':
          if (event.message.usage) usageReports.push(event.message.usage)
          break
        case 'content_block_start':
          if (connector.endsBefore(event.content_block, [...blocks.values()])) blocks.clear()
          blocks.set(event.index, { block: event.content_block, json: '' })
          checkParts(blocks.size)
          if (event.content_block.type === 'text' && event.content_block.text)
            output.text(event.content_block.text)
          break
        case 'content_block_stop': {
          const open = blocks.get(event.index)
          if (open) connector.close(open)
          break
        }
        case 'content_block_delta':
          readDelta(event.delta, blocks.get(event.index))
          break
        case 'message_delta':
          stopReason = event.delta.stop_reason ?? stopReason
          if (event.usage) usageReports.push(event.usage)
          break
        case 'message_stop':
          stopReason ??= 'end_turn'
          return 'last'
        default:
          if (!('type' in event)) throw new Failure('stream-malformed', JSON.stringify(event))
      }
      return undefined
    })

    if (!stopReason) throw new Failure('stream-interrupted')
    const failure = failedStops.get(stopReason)
    if (failure) throw new Failure(failure, stopReason)
    const sorted = sortBlocks(blocks.values())
    const whole = connector.opaque([...blocks.values()], stopReason === 'pause_turn')
    return {
      finish: {
        kind:
          stopReason === 'max_tokens'
            ? 'length'
            : stopReason === 'stop_sequence'
              ? 'stop-sequence'
              : 'complete',
      },
      ...(whole
        ? { calls: sorted.calls.map((call) => ({ ...call, opaque: undefined })), opaque: whole }
        : sorted),
      usage: usageReports.length > 0 ? usageOf(usageReports) : undefined,
    }
  },
}
