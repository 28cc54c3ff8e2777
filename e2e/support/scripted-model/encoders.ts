import type { Imitation } from './imitations'
import { seal } from './seal'
import type { Api, Body, Step } from './step'

interface Encoder {
  reasoning(text: string): void
  text(piece: string): void
  call(call: { id: string; name: string; arguments: string }): void
  /** A block or item about an MCP server that the provider calls. */
  remote?(item: Body): void
  end(finish: NonNullable<Step['finish']>, usage: NonNullable<Step['usage']>): void
}

type Write = (event: string | Body) => void

const halves = (text: string) => [text.slice(0, text.length / 2), text.slice(text.length / 2)]

function chat(write: Write, body: Body, imitation: Imitation): Encoder {
  const chunk = (fields: Body) =>
    write({ id: 'chatcmpl-1', object: 'chat.completion.chunk', model: body.model, ...fields })
  const delta = (fields: Body, finish: string | null = null) =>
    chunk({ choices: [{ index: 0, delta: fields, finish_reason: finish }] })
  let index = 0
  delta({ role: 'assistant', content: '' })
  return {
    reasoning: (text) => delta({ reasoning_content: text }),
    text: (content) => delta({ content }),
    call({ id, name, arguments: text }) {
      const signed = imitation.signsCalls &&
        index === 0 && { extra_content: { google: { thought_signature: seal(id) } } }
      delta({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' }, ...signed }] })
      for (const half of halves(text)) delta({ tool_calls: [{ index, function: { arguments: half } }] })
      index++
    },
    end(finish, { input, output, cached }) {
      delta({}, finish === 'calls' ? 'tool_calls' : finish)
      const usage = {
        prompt_tokens: input,
        completion_tokens: output,
        prompt_tokens_details: { cached_tokens: cached },
      }
      if (body.stream_options?.include_usage) chunk({ choices: [], usage })
      write('data: [DONE]\n\n')
    },
  }
}

function responses(write: Write): Encoder {
  let index = -1
  let message: Body
  const emit = (type: string, fields: Body) =>
    write({ type: `response.${type}`, output_index: index, ...fields })
  function closeMessage() {
    if (message) emit('output_item.done', { item: message })
    message = undefined
  }
  function open(item: Body) {
    closeMessage()
    index++
    emit('output_item.added', { item })
  }
  emit('created', { response: { status: 'in_progress' } })
  return {
    reasoning(text) {
      const item = { type: 'reasoning', id: `rs_${seal(text)}`, summary: [] }
      open({ ...item, encrypted_content: 'incomplete' })
      emit('reasoning_summary_text.delta', { delta: text })
      emit('output_item.done', {
        item: { ...item, summary: [{ type: 'summary_text', text }], encrypted_content: seal(item.id) },
      })
    },
    text(delta) {
      if (!message) {
        const item = {
          type: 'message',
          id: 'msg_1',
          role: 'assistant',
          content: [{ type: 'output_text', text: '' }],
        }
        open(item)
        message = item
      }
      message.content[0].text += delta
      emit('output_text.delta', { delta })
    },
    call({ id, name, arguments: text }) {
      const item = { type: 'function_call', id: `fc_${id}`, call_id: id, name, arguments: '' }
      open(item)
      for (const delta of halves(text)) emit('function_call_arguments.delta', { delta })
      emit('output_item.done', { item: { ...item, arguments: text } })
    },
    remote(item) {
      open(item.type === 'mcp_call' ? { ...item, status: 'in_progress', output: null, error: null } : item)
      if (item.status) emit(`mcp_call.${item.status}`, { item_id: item.id })
      emit('output_item.done', { item })
    },
    end(finish, { input, output, cached }) {
      closeMessage()
      const usage = {
        input_tokens: input,
        output_tokens: output,
        input_tokens_details: { cached_tokens: cached },
      }
      if (finish === 'length')
        emit('incomplete', { response: { usage, incomplete_details: { reason: 'max_output_tokens' } } })
      else emit('completed', { response: { usage } })
    },
  }
}

function anthropic(write: Write, body: Body): Encoder {
  let index = -1
  let openType: string | undefined
  const delta = (fields: Body) => write({ type: 'content_block_delta', index, delta: fields })
  function open(block?: Body) {
    if (openType) write({ type: 'content_block_stop', index })
    openType = block?.type
    if (block) write({ type: 'content_block_start', index: ++index, content_block: block })
  }
  write({
    type: 'message_start',
    message: { role: 'assistant', content: [], usage: { input_tokens: 1, output_tokens: 1 } },
  })
  write({ type: 'ping' })
  return {
    reasoning(thinking) {
      open({ type: 'thinking', thinking: '', signature: '' })
      delta({ type: 'thinking_delta', thinking })
      delta({ type: 'signature_delta', signature: `${seal(thinking)}.${seal([body.system, body.tools])}` })
    },
    text(text) {
      if (openType !== 'text') open({ type: 'text', text: '' })
      delta({ type: 'text_delta', text })
    },
    call({ id, name, arguments: text }) {
      open({ type: 'tool_use', id, name, input: {} })
      for (const half of halves(text)) delta({ type: 'input_json_delta', partial_json: half })
    },
    remote(block) {
      open(block.input ? { ...block, input: {} } : block)
      for (const half of block.input ? halves(JSON.stringify(block.input)) : [])
        delta({ type: 'input_json_delta', partial_json: half })
      open()
    },
    end(finish, { input, output, cached = 0 }) {
      open()
      write({
        type: 'message_delta',
        delta: {
          stop_reason: { stop: 'end_turn', calls: 'tool_use', length: 'max_tokens', pause: 'pause_turn' }[
            finish
          ],
        },
        usage: { input_tokens: input - cached, cache_read_input_tokens: cached, output_tokens: output },
      })
      write({ type: 'message_stop' })
    },
  }
}

export const encoders: Record<Api, (write: Write, body: Body, imitation: Imitation) => Encoder> = {
  'openai-chat': chat,
  'openai-responses': responses,
  anthropic,
}
