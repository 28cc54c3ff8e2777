import type {
  ResponseCreateParamsStreaming,
  ResponseInputItem,
  ResponseOutputItem,
} from 'openai/resources/responses/responses'
import { z } from 'zod'
import { isFields } from '../plumbing/json'
import type { Target } from './adapter'
import { dataUrl, mediaOf, resultText } from './parts'
import { isCurrent, mcpTool, remoteItems } from './responses-remote'
import type { ModelRequest, Part, Turn } from './stream'

/** The API refuses a lower limit. */
export const fewestOutputTokens = 16

export const reasoningItem = z.object({
  type: z.literal('reasoning'),
  id: z.string(),
  summary: z.array(z.object({ type: z.literal('summary_text'), text: z.string() })).default([]),
  encrypted_content: z.string().min(1),
})

const opaqueSchema = z.object({
  /** The reasoning that led to this text or call. */
  reasoning: z.array(reasoningItem),
  phase: z.enum(['commentary', 'final_answer']).optional(),
  /** With these the provider does not ask its MCP servers for their tools again. */
  listings: z.array(z.custom<ResponseOutputItem.McpListTools>(isFields)).optional(),
})

export type ResponsesOpaque = z.infer<typeof opaqueSchema>

function inputPart(part: Part) {
  return part.type === 'text'
    ? { type: 'input_text' as const, text: part.text }
    : { type: 'input_image' as const, image_url: dataUrl(part), detail: 'auto' as const }
}

function inputItems(turn: Turn, request: ModelRequest): ResponseInputItem[] {
  if (turn.role === 'user') return [{ role: 'user', content: turn.content.map(inputPart) }]
  const { reasoning = [], phase, listings = [] } = opaqueSchema.safeParse(turn.opaque).data ?? {}
  return [
    ...listings.filter((listing) => isCurrent(listing, request)),
    ...reasoning,
    ...(turn.text ? [{ role: 'assistant' as const, content: turn.text, phase }] : []),
    ...turn.calls.flatMap((call) => [
      ...(opaqueSchema.safeParse(call.opaque).data?.reasoning ?? []),
      remoteItems(call)?.opening ?? {
        type: 'function_call' as const,
        call_id: call.id,
        name: call.name,
        arguments: call.arguments,
      },
    ]),
    ...turn.calls.flatMap((call): ResponseInputItem | ResponseInputItem[] => {
      const { id, result } = call
      const remote = remoteItems(call)
      if (remote) return remote.answers
      const text = resultText(result)
      const images = mediaOf(result.content)
      const parts: Part[] = text ? [{ type: 'text', text }, ...images] : images
      return {
        type: 'function_call_output' as const,
        call_id: id,
        output: images.length > 0 ? parts.map(inputPart) : text,
      }
    }),
  ]
}

export function responsesRequest(
  request: ModelRequest,
  { model, profile, quirks }: Target,
): ResponseCreateParamsStreaming {
  const functions = request.tools.map(({ name, description, inputSchema }) => ({
    type: 'function' as const,
    name,
    description,
    parameters: inputSchema,
    // Otherwise the API may make every optional parameter required.
    strict: false,
  }))
  const tools = [...functions, ...(request.remote?.servers ?? []).map(mcpTool)]
  const effort = profile.reasoningEffort
  const summary = quirks.reasoningSummary && effort !== 'none' ? 'auto' : undefined
  return {
    model,
    stream: true,
    store: false,
    instructions: request.system,
    tools: tools.length > 0 ? tools : undefined,
    tool_choice: request.toolChoice,
    input: request.turns.flatMap((turn) => inputItems(turn, request)),
    max_output_tokens: request.maxTokens && Math.max(request.maxTokens, fewestOutputTokens),
    temperature: request.temperature,
    top_p: request.topP,
    ...((effort || summary) && { reasoning: { effort, summary }, include: ['reasoning.encrypted_content'] }),
  }
}
