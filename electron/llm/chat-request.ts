import type { ModelSettings } from '@shared/provider'
import type {
  ChatCompletionContentPart,
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions'
import { z } from 'zod'
import type { Target } from './adapter'
import { dataUrl, mediaOf, resultText, textOf } from './parts'
import type { Quirks } from './quirks'
import type { AnsweredCall, ModelRequest, Part, Turn } from './stream'

export const reasoningFields = ['reasoning_content', 'reasoning', 'reasoning_text'] as const

const opaqueSchema = z.object({
  reasoningField: z.enum(reasoningFields).optional(),
  reasoningDetails: z.array(z.unknown()).optional(),
})

export type ChatOpaque = z.infer<typeof opaqueSchema>

type AssistantTurn = Extract<Turn, { role: 'assistant' }>

const effortStyles: Record<
  Quirks['effortStyle'],
  (effort: NonNullable<ModelSettings['reasoningEffort']>) => object
> = {
  reasoning_effort: (effort) => ({ reasoning_effort: effort }),
  reasoning: (effort) => ({ reasoning: { effort } }),
  enable_thinking: (effort) => ({ enable_thinking: effort !== 'none' }),
  thinking: (effort) => ({ thinking: { type: effort === 'none' ? 'disabled' : 'enabled' } }),
}

/** What Gemini takes for a call that it did not make. */
const unsigned = { google: { thought_signature: 'skip_thought_signature_validator' } }

function contentPart(part: Part): ChatCompletionContentPart {
  if (part.type === 'text') return part
  if (part.type === 'image') return { type: 'image_url', image_url: { url: dataUrl(part) } }
  return {
    type: 'input_audio',
    input_audio: { data: part.data, format: part.mimeType.endsWith('wav') ? 'wav' : 'mp3' },
  }
}

function reasoningOf(turn: AssistantTurn, { reasoningReplay }: Quirks): object {
  if (reasoningReplay === 'never') return {}
  const { reasoningField, reasoningDetails } = opaqueSchema.safeParse(turn.opaque).data ?? {}
  if (reasoningDetails) return { reasoning_details: reasoningDetails }
  const field = reasoningReplay === 'required' ? 'reasoning_content' : reasoningField
  return field ? { [field]: turn.reasoning ?? '' } : {}
}

function assistantMessages(turn: AssistantTurn, quirks: Quirks): ChatCompletionMessageParam[] {
  const calls = turn.calls.map((call, index) => ({
    id: call.id,
    type: 'function' as const,
    function: { name: call.name, arguments: call.arguments },
    extra_content: call.opaque ?? (quirks.thoughtSignatures && index === 0 ? unsigned : undefined),
  }))
  return [
    {
      role: 'assistant',
      content: turn.text || null,
      tool_calls: calls.length > 0 ? calls : undefined,
      ...reasoningOf(turn, quirks),
    },
    ...turn.calls.map(({ id, result }) => ({
      role: 'tool' as const,
      tool_call_id: id,
      content: resultText(result) || 'The result is attached to the next message.',
    })),
  ]
}

/** Tool messages hold only text, so their images follow in a user message. */
function attachments({ name, id, result }: AnsweredCall): Part[] {
  const media = mediaOf(result.content)
  return media.length > 0
    ? [{ type: 'text', text: `Attached by the tool ${name} (call ${id}):` }, ...media]
    : []
}

function messagesOf({ system, turns }: ModelRequest, quirks: Quirks): ChatCompletionMessageParam[] {
  const messages: ChatCompletionMessageParam[] = system ? [{ role: 'system', content: system }] : []
  // Many chat templates insist that roles alternate, so neighbouring user turns share a message.
  let said: Part[] = []
  function closeUserMessage() {
    if (said.length > 0)
      messages.push({
        role: 'user',
        content: mediaOf(said).length > 0 ? said.map(contentPart) : textOf(said),
      })
  }
  for (const turn of turns) {
    if (turn.role === 'user') said.push(...turn.content)
    else {
      closeUserMessage()
      messages.push(...assistantMessages(turn, quirks))
      said = turn.calls.flatMap(attachments)
    }
  }
  closeUserMessage()
  return messages
}

export function chatRequest(
  request: ModelRequest,
  { model, profile, quirks }: Target,
): ChatCompletionCreateParamsStreaming {
  const tools = request.tools.map(({ name, description, inputSchema }) => ({
    type: 'function' as const,
    function: { name, description, parameters: inputSchema },
  }))
  return {
    model,
    stream: true,
    stream_options: quirks.usageOption ? { include_usage: true } : undefined,
    tools: tools.length > 0 ? tools : undefined,
    tool_choice: request.toolChoice,
    messages: messagesOf(request, quirks),
    [quirks.maxTokensField]: request.maxTokens,
    temperature: request.temperature,
    top_p: request.topP,
    stop: request.stopSequences,
    ...(profile.reasoningEffort && effortStyles[quirks.effortStyle](profile.reasoningEffort)),
  }
}
