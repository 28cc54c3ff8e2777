import type { ContentBlock, CreateMessageResultWithTools } from '@modelcontextprotocol/client'
import type { SamplingDraft, SamplingParams } from '@shared/request'
import { blocksOf, type SamplingBlock, type SamplingMessage } from '@shared/sampling-messages'
import type { AnsweredCall, Finish, ModelRequest, Part, Reply, Turn } from '../../llm/stream'
import { safeToolName } from '../../llm/wire-name'
import { parseArguments } from '../tool-arguments'

const MOST_TOOL_ROUNDS = 50
const MOST_BLOCKS = 1000

/** The `model` of a response that a person wrote. */
const PERSON = 'user-input'

const stopReasons: Partial<Record<Finish['kind'], string>> = {
  length: 'maxTokens',
  'stop-sequence': 'stopSequence',
}

function ofType<Type extends SamplingBlock['type']>(message: SamplingMessage | undefined, type: Type) {
  const blocks = message ? blocksOf(message) : []
  return blocks.filter((block): block is Extract<SamplingBlock, { type: Type }> => block.type === type)
}

/** Says how a request breaks the spec's rules for tool use, if it does. */
export function faultIn({ messages, maxTokens }: SamplingParams): string | undefined {
  if (!(maxTokens >= 1)) return 'maxTokens must be at least 1'
  if (messages.flatMap(blocksOf).length > MOST_BLOCKS) return `More than ${MOST_BLOCKS} content blocks`
  let rounds = 0
  for (let index = 0; index <= messages.length; index++) {
    const [previous, message] = [messages[index - 1], messages[index]]
    const used = ofType(previous, 'tool_use').map(({ id }) => id)
    const answered = new Set(ofType(message, 'tool_result').map(({ toolUseId }) => toolUseId))
    if (message && answered.size && answered.size < blocksOf(message).length) {
      return 'Tool results mixed with other content'
    }
    if (used.some((id) => !answered.has(id))) return 'Tool result missing in request'
    if (answered.size !== used.length) return 'Tool result without a matching tool use'
    if (!used.length) continue
    if (previous?.role !== 'assistant' || message?.role !== 'user') {
      return 'Tool use belongs to the assistant, and its results to the user'
    }
    if (++rounds > MOST_TOOL_ROUNDS) return `More than ${MOST_TOOL_ROUNDS} rounds of tool use`
  }
  return undefined
}

function toPart(block: SamplingBlock | ContentBlock): Part {
  if (block.type === 'text') return { type: 'text', text: block.text }
  if (block.type === 'image' || block.type === 'audio') {
    return { type: block.type, mimeType: block.mimeType, data: block.data }
  }
  if (block.type !== 'resource') return { type: 'text', text: JSON.stringify(block) }
  const { resource } = block
  return { type: 'text', text: 'text' in resource ? resource.text : `[Binary resource ${resource.uri}]` }
}

function answeredCalls(message: SamplingMessage, next: SamplingMessage | undefined): AnsweredCall[] {
  const results = new Map(ofType(next, 'tool_result').map((result) => [result.toolUseId, result]))
  return ofType(message, 'tool_use').map(({ id, name, input }) => {
    const { content = [], structuredContent, isError = false } = results.get(id) ?? {}
    const parts = content.map(toPart)
    if (!parts.length && structuredContent)
      parts.push({ type: 'text', text: JSON.stringify(structuredContent) })
    return {
      id,
      name: safeToolName(name),
      arguments: JSON.stringify(input),
      result: { content: parts, isError },
    }
  })
}

/** Built from the server's request alone: `includeContext` is ignored, so no chat ever reaches a server. */
export function toModelRequest(params: SamplingParams): ModelRequest {
  const turns = params.messages.flatMap((message, index): Turn[] => {
    if (ofType(message, 'tool_result').length) return []
    if (message.role === 'user') return [{ role: 'user', content: blocksOf(message).map(toPart) }]
    const text = ofType(message, 'text').map((block) => block.text)
    return [
      { role: 'assistant', text: text.join('\n'), calls: answeredCalls(message, params.messages[index + 1]) },
    ]
  })
  const tools = (params.tools ?? []).map(({ name, description, inputSchema }) => ({
    name: safeToolName(name),
    description,
    inputSchema,
  }))
  return {
    system: params.systemPrompt || undefined,
    turns,
    tools,
    toolChoice: tools.length ? params.toolChoice?.mode : undefined,
    maxTokens: params.maxTokens,
    temperature: params.temperature,
    stopSequences: params.stopSequences,
  }
}

/** The model's calls under the server's own names. Calls that were cut off or not allowed are left out. */
export function callsIn(reply: Reply, { tools = [], toolChoice }: SamplingParams): SamplingDraft['calls'] {
  if (reply.finish.kind === 'length' || toolChoice?.mode === 'none') return []
  return reply.calls.flatMap((call) => {
    const name = tools.find((tool) => safeToolName(tool.name) === call.name)?.name
    return name === undefined ? [] : [{ id: call.id, name, arguments: call.arguments }]
  })
}

export function toResult(
  { text, calls }: Pick<SamplingDraft, 'text' | 'calls'>,
  author: { model: string; finish: Finish } | undefined,
): CreateMessageResultWithTools {
  const model = author?.model ?? PERSON
  if (!calls.length) {
    const stopReason = (author && stopReasons[author.finish.kind]) ?? 'endTurn'
    return { role: 'assistant', model, stopReason, content: { type: 'text', text } }
  }
  const uses = calls.map(({ id, name, arguments: input }) => ({
    type: 'tool_use' as const,
    id,
    name,
    input: parseArguments(input),
  }))
  return {
    role: 'assistant',
    model,
    stopReason: 'toolUse',
    content: text ? [{ type: 'text', text }, ...uses] : uses,
  }
}
