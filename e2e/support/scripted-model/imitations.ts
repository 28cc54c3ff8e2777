import type { IncomingHttpHeaders } from 'node:http'
import { schemaRules, type SchemaRule } from './schema-rules'
import { seal } from './seal'
import type { Api, Body, Step } from './step'

/** Gives the provider's complaint, or something falsy. */
export type Rule = (body: Body, headers: IncomingHttpHeaders) => string | false | undefined

/** What one provider does beyond the rules of its wire API. */
export interface Imitation {
  apis?: Api[]
  toolName?: RegExp
  maxTools?: number
  schema?: SchemaRule[]
  rules?: Rule[]
  signsCalls?: boolean
  errorBody?: (message: string, code: string) => unknown
  wrongPath?: Step
}

const assistants = (body: Body): Body[] =>
  (body.messages ?? []).filter((message: Body) => message.role === 'assistant')
const callsOf = (body: Body): Body[] => assistants(body).flatMap((message) => message.tool_calls ?? [])
const reasons = (body: Body) => /^(o\d|gpt-[5-9])/.test(body.model)

const onlyMaxTokens: Rule = (body) =>
  'max_completion_tokens' in body && 'max_completion_tokens is not a known field'

const kimiReasoning: Rule = (body) =>
  /kimi/i.test(body.model) &&
  assistants(body).some((message) => typeof message.reasoning_content !== 'string') &&
  'thinking is enabled but reasoning_content is missing in assistant tool call message'

const openai: Imitation = {
  apis: ['openai-chat', 'openai-responses'],
  maxTools: 128,
  schema: schemaRules.openai,
  rules: [
    (body) =>
      reasons(body) &&
      'max_tokens' in body &&
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    (body) =>
      reasons(body) &&
      (body.temperature ?? 1) !== 1 &&
      "Unsupported value: 'temperature' does not support this value with this model.",
    (body) =>
      reasons(body) && 'top_p' in body && "Unsupported parameter: 'top_p' is not supported with this model.",
    (body) => reasons(body) && body.stop && "Unsupported parameter: 'stop' is not supported with this model.",
    (body) => body.stop?.length > 4 && "Invalid 'stop': array too long.",
    (body) =>
      callsOf(body).some((call) => call.id.length > 40) && "Invalid 'tool_calls[0].id': string too long.",
    (body) => {
      const thinks = /^gpt-5\.[45]/.test(body.model)
        ? body.reasoning_effort
        : /^gpt-(5\.[6-9]|[6-9])/.test(body.model)
      const excused = body.reasoning_effort === 'none' && !/astra|6\.\d/.test(body.model)
      return (
        body.messages &&
        body.tools &&
        thinks &&
        !excused &&
        `Function tools with reasoning_effort are not supported for ${body.model} in /v1/chat/completions.`
      )
    },
  ],
}

const anthropic: Imitation = {
  apis: ['anthropic'],
  toolName: /^[\w-]{1,128}$/,
  schema: schemaRules.anthropic,
  errorBody: (message, type) => ({ type: 'error', error: { type, message } }),
  rules: [
    ({ model, thinking }) =>
      thinking?.type === 'enabled' &&
      /-(4-[78]|[a-z]+-5)/.test(model) &&
      'thinking.type.enabled is not supported for this model',
    ({ model, thinking }) =>
      thinking?.type === 'adaptive' &&
      /-4-[0-5]/.test(model) &&
      'adaptive thinking is not supported on this model',
    ({ model, thinking }) =>
      thinking?.type === 'disabled' &&
      /fable|(opus|sonnet)-5-5/.test(model) &&
      'thinking.type.disabled is not supported for this model',
    ({ model, tool_choice }) =>
      tool_choice?.type === 'any' &&
      /fable-5-\d|(opus|sonnet)-5-5/.test(model) &&
      'tool_choice: type "any" is not supported for this model',
    (body, headers) => {
      const drops =
        body.thinking?.block_binding?.prefix_mismatch_behavior === 'drop_block' &&
        String(headers['anthropic-beta']).split(',').includes('thinking-binding-controls-2026-08-01')
      const unbound = assistants(body)
        .flatMap((message) => message.content)
        .some(
          (block) => block.type === 'thinking' && !block.signature.endsWith(seal([body.system, body.tools])),
        )
      return (
        /fable-5-\d/.test(body.model) &&
        unbound &&
        !drops &&
        'The thinking block is bound to a different conversation.'
      )
    },
  ],
}

const gemini: Imitation = {
  toolName: /^[A-Za-z_][\w.:-]{0,63}$/,
  schema: schemaRules.gemini,
  signsCalls: true,
  errorBody: (message) => [{ error: { code: 400, message, status: 'INVALID_ARGUMENT' } }],
  rules: [
    (body) => {
      const unknown = ['store', 'prompt_cache_key'].find((field) => field in body)
      return unknown && `Invalid JSON payload received. Unknown name "${unknown}": Cannot find field.`
    },
    (body) =>
      assistants(body).some(
        ({ tool_calls: [first] = [] }) =>
          first &&
          ![seal(first.id), 'skip_thought_signature_validator'].includes(
            first.extra_content?.google?.thought_signature,
          ),
      ) && 'Function call is missing a thought_signature in functionCall parts.',
  ],
}

const table = {
  openai,
  azure: openai,
  anthropic,
  gemini,
  deepseek: {
    maxTools: 128,
    schema: schemaRules.openai,
    rules: [
      onlyMaxTokens,
      (body) => body.messages.some(({ role }: Body) => role === 'developer') && 'unknown variant `developer`',
      (body) =>
        body.messages.some(
          ({ content }: Body) => Array.isArray(content) && content.some((part) => part.image_url),
        ) && 'unknown variant `image_url`, expected `text`',
      (body) =>
        body.tools &&
        assistants(body).some((message) => typeof message.reasoning_content !== 'string') &&
        'The `reasoning_content` in the thinking mode must be passed back to the API.',
    ],
  },
  moonshot: {
    toolName: /^[A-Za-z_][\w-]{0,63}$/,
    schema: schemaRules.moonshot,
    rules: [
      kimiReasoning,
      (body) =>
        /k2\.6/.test(body.model) &&
        (body.temperature ?? 1) !== 1 &&
        'invalid temperature: only 1 is allowed for this model',
    ],
  },
  qwen: {
    toolName: /^(?!search$)[\w-]{1,64}$/,
    rules: [(body) => body.enable_thinking && !body.stream && 'enable_thinking only supports stream calls'],
  },
  zhipu: { maxTools: 128, rules: [onlyMaxTokens, (body) => body.temperature > 1 && 'temperature参数非法'] },
  siliconflow: { rules: [kimiReasoning], errorBody: (message) => ({ code: 20_015, message, data: null }) },
  volcengine: {},
  qianfan: {},
  openrouter: {
    errorBody: (message) => ({
      error: {
        message: 'Provider returned error',
        metadata: { raw: JSON.stringify({ error: { message } }) },
      },
    }),
  },
  ollama: { rules: [onlyMaxTokens] },
  lmstudio: {
    schema: schemaRules.llamacpp,
    wrongPath: { body: { error: 'Unexpected endpoint or method. Returning 200 anyway' } },
  },
  llamacpp: { schema: schemaRules.llamacpp },
  /** Started without its tool options. */
  vllm: {
    errorBody: (message) => ({ object: 'error', message, type: 'BadRequestError', code: 400 }),
    rules: [
      (body) =>
        body.tools &&
        '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set',
    ],
  },
} satisfies Record<string, Imitation>

export const imitations: Record<keyof typeof table, Imitation> = table
