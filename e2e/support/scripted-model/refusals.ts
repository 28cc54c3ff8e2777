import type { IncomingHttpHeaders } from 'node:http'
import type { Imitation, Rule } from './imitations'
import { connectorRule, remoteToolRule } from './remote-rules'
import { schemaFault } from './schema-rules'
import { seal } from './seal'
import type { Api, Body } from './step'

const partsOf = (message: Body): Body[] => (Array.isArray(message?.content) ? message.content : [])
const ofType = (items: Body[], type: string) => items.filter((item) => item.type === type)
const hasRepeats = (values: unknown[]) => new Set(values).size < values.length

function isJsonObject(text: string): boolean {
  try {
    return JSON.parse(text).constructor === Object
  } catch {
    return false
  }
}

function chatHistory({ messages }: Body): string | undefined {
  const unanswered =
    "An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'."
  let waiting = new Set<string>()
  for (const message of messages) {
    if (message.role === 'tool') {
      if (!waiting.delete(message.tool_call_id))
        return "Messages with role 'tool' must be a response to a preceding message with 'tool_calls'."
      if (partsOf(message).some((part) => part.type !== 'text'))
        return "Image URLs are only allowed for messages with role 'user'."
      continue
    }
    if (waiting.size > 0) return unanswered
    const calls: Body[] = message.tool_calls ?? []
    if (message.tool_calls?.length === 0) return "Invalid 'tool_calls': empty array."
    if (!message.content?.length && calls.length === 0)
      return `The message with role '${message.role}' must not be empty.`
    if (ofType(partsOf(message), 'text').some((part) => !part.text)) return 'text content is empty'
    if (calls.some((call) => !isJsonObject(call.function.arguments))) return 'invalid tool call arguments'
    if (calls.some((call) => !/^[\w-]+$/.test(call.function.name)))
      return "Invalid 'tool_calls[0].function.name': string does not match pattern."
    waiting = new Set(calls.map((call) => call.id))
  }
  return waiting.size > 0 ? unanswered : undefined
}

function responsesHistory({ input }: Body): string | undefined {
  const [calls, outputs] = ['function_call', 'function_call_output'].map((type) =>
    ofType(input, type).map((item) => item.call_id),
  )
  if (String(calls) !== String(outputs) || hasRepeats(calls ?? []))
    return 'No tool output found for function call.'
  for (const [index, item] of input.entries()) {
    if (item.type !== 'reasoning') continue
    if (item.encrypted_content !== seal(item.id)) return 'The encrypted content could not be verified.'
    if (!input[index + 1] || input[index + 1].role === 'user')
      return "Item of type 'reasoning' was provided without its required following item."
  }
  return undefined
}

function anthropicHistory({ messages }: Body): string | undefined {
  const blocks: Body[] = messages.flatMap(partsOf)
  const ids = ofType(blocks, 'tool_use').map((block) => block.id)
  if (ids.some((id) => !/^[\w-]+$/.test(id)) || hasRepeats(ids))
    return 'tool_use.id: ids must be unique and match the pattern'
  if (ofType(blocks, 'tool_use').some((block) => block.input?.constructor !== Object))
    return 'tool_use.input: Input should be a valid dictionary'
  if (ofType([...blocks, ...blocks.flatMap(partsOf)], 'text').some((block) => !block.text.trim()))
    return 'text content blocks must be non-empty'
  if (ofType(blocks, 'thinking').some((block) => !block.signature?.startsWith(seal(block.thinking))))
    return 'Invalid `signature` in `thinking` block'
  const isResumed = partsOf(messages.at(-1)).at(-1)?.type.startsWith('mcp_')
  if (messages.at(-1).role !== 'user' && !isResumed)
    return 'This model does not support assistant message prefill.'
  for (const [index, message] of messages.entries()) {
    if (message.content.length === 0) return 'all messages must have non-empty content'
    const asked = ofType(partsOf(messages[index - 1]), 'tool_use').map((block) => block.id)
    const leading = partsOf(message)
      .slice(0, asked.length)
      .map((block) => block.tool_use_id)
    if (
      String(asked) !== String(leading) ||
      ofType(partsOf(message), 'tool_result').length !== asked.length
    ) {
      return '`tool_use` ids were found without `tool_result` blocks immediately after'
    }
  }
  return undefined
}

const apiRules: Record<Api, Rule[]> = {
  'openai-chat': [chatHistory],
  'openai-responses': [
    responsesHistory,
    remoteToolRule,
    (body) => body.max_output_tokens < 16 && "Invalid 'max_output_tokens': integer below minimum value.",
    (body) => 'stop' in body && "Unknown parameter: 'stop'.",
  ],
  anthropic: [
    anthropicHistory,
    connectorRule,
    (body, headers) =>
      !(body.max_tokens && headers['anthropic-version']) && 'max_tokens and anthropic-version are required',
    (body) =>
      ['temperature', 'top_p', 'top_k'].some((field) => field in body) &&
      'Sampling parameters are not permitted in this version.',
    ({ thinking, max_tokens }) =>
      (thinking?.budget_tokens < 1024 || thinking?.budget_tokens >= max_tokens) &&
      'thinking.budget_tokens is out of range',
    (body) =>
      body.stop_sequences?.some((stop: string) => !stop.trim()) &&
      'each stop sequence must contain non-whitespace',
    (body) =>
      JSON.stringify(body).split('"cache_control":').length > 5 &&
      'A maximum of 4 blocks may be marked for caching.',
  ],
}

function toolFault(body: Body, { toolName = /^[\w-]{1,64}$/, maxTools = Infinity, schema = [] }: Imitation) {
  if (!body.tools) return body.tool_choice && "'tool_choice' is only allowed when 'tools' are specified."
  const tools: Body[] = body.tools
    .filter(({ type }: Body) => !type?.startsWith('mcp'))
    .map((tool: Body) => tool.function ?? tool)
  if (body.tools.length === 0) return "Invalid 'tools': empty array."
  if (tools.length > maxTools)
    return `Invalid 'tools': array too long. Expected an array with maximum length ${maxTools}.`
  if (hasRepeats(tools.map((tool) => tool.name))) return 'Tool names must be unique.'
  for (const tool of tools) {
    if (!toolName.test(tool.name)) return `Invalid tool name '${tool.name}': it does not match ${toolName}.`
    const fault = schemaFault(tool.parameters ?? tool.input_schema, schema)
    if (fault) return `Invalid schema for function '${tool.name}': ${fault}`
  }
  return undefined
}

/** Why this provider would answer 400, if it would. */
export function refusalOf(
  body: Body,
  api: Api,
  imitation: Imitation,
  headers: IncomingHttpHeaders,
): string | undefined {
  const rules = [...apiRules[api], ...(imitation.rules ?? [])]
  return toolFault(body, imitation) || rules.map((rule) => rule(body, headers)).find(Boolean) || undefined
}
