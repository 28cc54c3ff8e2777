import type { ProblemCode } from '@shared/problem'
import type { Usage } from '@shared/provider'
import type { Fields } from '../plumbing/json'
import type { Adapter } from './adapter'
import { collectCalls, type CallFragment } from './chat-calls'
import { chatRequest, reasoningFields, type ChatOpaque } from './chat-request'
import { Failure } from './failure'
import { listOpenAiModels, openAi, readOpenAiEvents } from './openai-client'

interface WireUsage {
  prompt_tokens?: number
  completion_tokens?: number
  prompt_tokens_details?: { cached_tokens?: number } | null
  prompt_cache_hit_tokens?: number
  cached_tokens?: number
}

interface Delta extends Partial<Record<(typeof reasoningFields)[number], unknown>> {
  content?: string | { text?: string }[] | null
  refusal?: string | null
  reasoning_details?: Fields[] | null
  tool_calls?: CallFragment[] | null
}

/** A chunk as compatible servers really send it: anything may be missing. */
interface Chunk {
  usage?: WireUsage | null
  choices?:
    | {
        delta?: Delta | null
        finish_reason?: string | null
        stop_reason?: unknown
        usage?: WireUsage | null
      }[]
    | null
}

const failedFinishes = new Map<string | undefined, ProblemCode>([
  ['model_context_window_exceeded', 'context-overflow'],
  ['insufficient_system_resource', 'provider-failed'],
  ['network_error', 'provider-failed'],
  ['error', 'provider-failed'],
  ['content_filter', 'content-filtered'],
  ['sensitive', 'content-filtered'],
])

function usageOf(usage: WireUsage): Usage {
  return {
    input: usage.prompt_tokens ?? 0,
    output: usage.completion_tokens ?? 0,
    cached:
      usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cached_tokens,
  }
}

/** OpenRouter streams a block of reasoning in pieces, and wants the block back. */
function addDetail(details: Fields[], piece: Fields) {
  const last = details.at(-1)
  const field = piece.type === 'reasoning.summary' ? 'summary' : 'text'
  if (!last || last.type !== piece.type || last.index !== piece.index || last.signature || 'data' in piece)
    details.push(piece)
  else {
    const [before, added] = [last[field], piece[field]].map((text) => (typeof text === 'string' ? text : ''))
    Object.assign(last, piece, { [field]: `${before}${added}` })
  }
}

export const chatAdapter: Adapter = {
  list: listOpenAiModels,

  async stream(request, target, exchange, output) {
    const { client, options } = openAi(exchange)
    const response = await client.chat.completions.create(chatRequest(request, target), options).asResponse()
    const collector = collectCalls()
    const details: Fields[] = []
    let reasoningField: ChatOpaque['reasoningField']
    let finishReason: string | undefined
    let hitStop = false
    let usage: WireUsage | undefined

    function readDelta(delta: Delta) {
      for (const field of reasoningFields) {
        const piece = delta[field]
        if (typeof piece !== 'string') continue
        reasoningField = piece ? field : (reasoningField ?? field)
        if (!piece) continue
        output.reasoning(piece)
        break
      }
      const text = Array.isArray(delta.content)
        ? delta.content.map((part) => part.text ?? '').join('')
        : delta.content || delta.refusal
      if (text) output.text(text)
      for (const piece of delta.reasoning_details ?? []) addDetail(details, piece)
      for (const fragment of delta.tool_calls ?? []) collector.add(fragment)
    }

    const done = await readOpenAiEvents<Chunk>(response, exchange, (chunk) => {
      const choice = chunk.choices?.[0]
      usage = chunk.usage ?? choice?.usage ?? usage
      if (choice?.delta) readDelta(choice.delta)
      if (choice?.finish_reason) finishReason = choice.finish_reason
      // vLLM names the stop sequence that it met.
      if (typeof choice?.stop_reason === 'string')
        hitStop = request.stopSequences?.includes(choice.stop_reason) ?? false
    }).catch((error: unknown) => {
      // After a finish reason, it does not matter how the connection ends.
      if (!(finishReason && error instanceof Failure && error.code === 'stream-interrupted')) throw error
    })

    if (!done && !finishReason) throw new Failure('stream-interrupted')
    const failure = failedFinishes.get(finishReason)
    if (failure) throw new Failure(failure, finishReason)
    const opaque: ChatOpaque | undefined =
      details.length > 0 ? { reasoningDetails: details } : reasoningField && { reasoningField }
    return {
      finish: { kind: finishReason === 'length' ? 'length' : hitStop ? 'stop-sequence' : 'complete' },
      calls: collector.calls,
      usage: usage && usageOf(usage),
      opaque,
    }
  },
}
