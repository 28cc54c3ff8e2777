import type {
  BetaContentBlockParam,
  BetaMessageParam,
  MessageCreateParamsStreaming,
} from '@anthropic-ai/sdk/resources/beta/messages/messages'
import { z } from 'zod'
import { parseJson } from '../plumbing/json'
import type { Target } from './adapter'
import { blocksOf, connectorBeta, lateResultOf, serverDefinition, toolset } from './messages-connector'
import { isPaused } from './remote-servers'
import type { ModelRequest, Part, Turn } from './stream'

const thinkingBudgets = { minimal: 1024, low: 2048, medium: 8192, high: 16_384, xhigh: 24_576, max: 32_768 }
const bindingBeta = 'thinking-binding-controls-2026-08-01'
const cached = { type: 'ephemeral' } as const

const opaqueSchema = z.object({
  /** The thinking that led to this text or call. */
  thinking: z.array(
    z.union([
      z.object({ type: z.literal('thinking'), thinking: z.string(), signature: z.string() }),
      z.object({ type: z.literal('redacted_thinking'), data: z.string() }),
    ]),
  ),
})

export type MessagesOpaque = z.infer<typeof opaqueSchema>

const imageType = z.enum(['image/png', 'image/jpeg', 'image/gif', 'image/webp'])

const thinkingOf = (opaque: unknown) => opaqueSchema.safeParse(opaque).data?.thinking ?? []

function block(part: Part) {
  if (part.type === 'text') return { ...part }
  return {
    type: 'image' as const,
    source: { type: 'base64' as const, media_type: imageType.parse(part.mimeType), data: part.data },
  }
}

function messagesOf(request: ModelRequest, cacheControl: boolean): BetaMessageParam[] {
  const messages: { role: Turn['role']; content: BetaContentBlockParam[] }[] = []
  function add(role: Turn['role'], content: BetaContentBlockParam[]) {
    const last = messages.at(-1)
    if (last?.role === role) last.content.push(...content)
    else if (content.length > 0) messages.push({ role, content })
  }
  let isResuming = false
  for (const turn of request.turns) {
    if (turn.role === 'user') {
      add('user', turn.content.map(block))
      continue
    }
    const blocks = blocksOf(turn.opaque, request)
    const local = blocks ? turn.calls.filter((call) => !call.atProvider) : turn.calls
    isResuming = blocks !== undefined && isPaused(turn.opaque)
    add(
      'assistant',
      blocks ?? [
        ...thinkingOf(turn.opaque),
        ...(turn.text ? [{ type: 'text' as const, text: turn.text }] : []),
        ...turn.calls.flatMap((call) => [
          ...thinkingOf(call.opaque),
          { type: 'tool_use' as const, id: call.id, name: call.name, input: parseJson(call.arguments) },
        ]),
      ],
    )
    add(
      'user',
      local.map(({ id, result }) => ({
        type: 'tool_result',
        tool_use_id: id,
        content: result.content.map(block),
        is_error: result.isError || undefined,
      })),
    )
    if (blocks) add('assistant', turn.calls.flatMap(lateResultOf))
  }
  // Newer models refuse to finish a message that was begun for them.
  if (messages.at(-1)?.role === 'assistant' && !isResuming) add('user', [{ type: 'text', text: 'Continue.' }])
  const end = messages.findLast(({ role }) => role === 'user')?.content.at(-1)
  if (end && cacheControl) Object.assign(end, { cache_control: cached })
  return messages
}

function thinkingParameters(
  request: ModelRequest,
  { profile, quirks }: Target,
  maxTokens: number,
): Partial<MessageCreateParamsStreaming> {
  const effort = profile.reasoningEffort
  if (effort === 'none' && quirks.canDisableThinking) return { thinking: { type: 'disabled' } }
  // Thinking and a forced call exclude each other.
  if (request.toolChoice === 'required') return {}
  if (quirks.thinking === 'adaptive' || quirks.dropUnboundThinking) {
    const binding = quirks.dropUnboundThinking
      ? ({ prefix_mismatch_behavior: 'drop_block' } as const)
      : undefined
    if (!effort && !binding && quirks.canDisableThinking) return {}
    return {
      thinking: { type: 'adaptive', display: 'summarized', block_binding: binding },
      output_config: effort && { effort: effort === 'none' || effort === 'minimal' ? 'low' : effort },
      betas: binding && [bindingBeta],
    }
  }
  if (!effort || effort === 'none') return {}
  const budget = Math.min(thinkingBudgets[effort], Math.floor(maxTokens / 2))
  return budget >= thinkingBudgets.minimal ? { thinking: { type: 'enabled', budget_tokens: budget } } : {}
}

/** This version of the API refuses `temperature` and `top_p`, so they are never sent. */
export function messagesRequest(request: ModelRequest, target: Target): MessageCreateParamsStreaming {
  const { cacheControl, defaultMaxTokens } = target.quirks
  const maxTokens = request.maxTokens ?? target.profile.maxOutput ?? defaultMaxTokens
  // Tools and the system prompt get cache marks of their own, so that a new chat finds them too.
  const mark = cacheControl ? cached : undefined
  const servers = request.remote?.servers ?? []
  const own = request.tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    input_schema: { ...inputSchema, type: 'object' as const },
  }))
  const tools = [...own, ...servers.map(toolset)].map((tool, index, all) => ({
    ...tool,
    cache_control: index === all.length - 1 ? mark : undefined,
  }))
  const thinking = thinkingParameters(request, target, maxTokens)
  return {
    model: target.model,
    stream: true,
    max_tokens: maxTokens,
    tools: tools.length > 0 ? tools : undefined,
    tool_choice: request.toolChoice && {
      type: request.toolChoice === 'required' ? 'any' : request.toolChoice,
    },
    system: request.system ? [{ type: 'text', text: request.system, cache_control: mark }] : undefined,
    messages: messagesOf(request, cacheControl),
    stop_sequences: request.stopSequences,
    ...thinking,
    ...(servers.length > 0 && {
      mcp_servers: servers.map(serverDefinition),
      betas: [...(thinking.betas ?? []), connectorBeta],
    }),
  }
}
