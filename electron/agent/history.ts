import type { Message } from '@shared/message'
import type { Turn } from '../llm/stream'
import { resultForModel, type ReadBlob } from './call-result'

/** An answer that broke off is left out once the model is asked again, or it would be taken as a prefill. */
function isSuperseded(message: Message, next: Message | undefined): boolean {
  if (message.role === 'user' || message.calls.length) return false
  return !message.text || next?.role !== 'user'
}

export async function toTurns(messages: Message[], readBlob: ReadBlob): Promise<Turn[]> {
  const turns: Turn[] = []
  for (const [index, message] of messages.entries()) {
    if (isSuperseded(message, messages[index + 1])) continue
    if (message.role === 'user') {
      turns.push({ role: 'user', content: [{ type: 'text', text: message.text }] })
      continue
    }
    const { text, reasoning, model, opaque } = message
    const calls = await Promise.all(
      message.calls.map(async (call) => ({ ...call.wire, result: await resultForModel(call, readBlob) })),
    )
    turns.push({ role: 'assistant', text, reasoning, model, opaque, calls })
  }
  return turns
}
