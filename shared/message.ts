import type { Problem } from './problem'
import type { Usage } from './provider'
import type { Progress } from './server'

export interface Chat {
  id: string
  title: string
  /** `provider/model`. Without one the chat follows the default model. */
  model?: string
  /** Servers that this chat does not offer to the model. */
  offServers: string[]
  /** The last message of the branch on show. Null until the first message. */
  leafId: string | null
  updatedAt: number
}

export interface TextPart {
  type: 'text'
  /** All of the text, or its start when `whole` is set. */
  text: string
  whole?: { blob: string; length: number }
  uri?: string
}

export type OutputPart =
  | TextPart
  | { type: 'image' | 'audio' | 'file'; mimeType: string; blob: string; size: number; uri?: string }
  | { type: 'link'; uri: string; name: string; description?: string; mimeType?: string }

export interface ToolOutput {
  isError: boolean
  parts: OutputPart[]
  /** `structuredContent`, as JSON text. */
  structured?: TextPart
}

export type CallOutcome =
  | { kind: 'done'; output: ToolOutput; duration: number; warning?: Problem }
  | { kind: 'denied'; reason?: string }
  | { kind: 'stopped'; sent: boolean }
  | { kind: 'failed'; problem: Problem; duration?: number }
  /** The app ended while the call ran. It is never run again. */
  | { kind: 'unknown' }

export type CallState =
  | { kind: 'pending' }
  | { kind: 'running'; since: number; progress?: Progress }
  | CallOutcome

export interface ToolCall {
  id: string
  /** The call as the model made it, which is how it goes back in later turns. */
  wire: { id: string; name: string; arguments: string; opaque?: unknown }
  /** Missing when the model named a tool that it was not offered. */
  target?: { server: string; tool: string }
  /** What ran in place of the model's arguments, as JSON text. */
  editedArguments?: string
  state: CallState
}

export type AnswerStatus =
  | { kind: 'streaming' }
  | { kind: 'complete' }
  | { kind: 'length' }
  | { kind: 'stopped' }
  | { kind: 'step-limit'; steps: number }
  | { kind: 'failed'; problem: Problem }

interface MessageBase {
  id: string
  chatId: string
  parentId: string | null
  createdAt: number
  text: string
}

export interface UserMessage extends MessageBase {
  role: 'user'
}

/** One step of the loop: what the model said, and the calls that it made with their results. */
export interface AssistantMessage extends MessageBase {
  role: 'assistant'
  model: string
  reasoning: string
  calls: ToolCall[]
  status: AnswerStatus
  usage?: Usage
  /** Milliseconds from the request to the end of the stream. */
  duration?: number
  /** Things that the person should know about this step, such as a server that was not ready. */
  notes?: Problem[]
  opaque?: unknown
}

export type Message = UserMessage | AssistantMessage

export const DEFAULT_MAX_STEPS = 25

export type RunState =
  | { kind: 'waiting-for-servers'; servers: string[] }
  | { kind: 'working'; step: number; limit: number }
  | { kind: 'retrying'; attempt: number; until: number; problem: Problem }

export function isOpen(call: ToolCall): boolean {
  return call.state.kind === 'pending' || call.state.kind === 'running'
}

export function isUnfinished(message: Message): boolean {
  return message.role === 'assistant' && (message.status.kind === 'streaming' || message.calls.some(isOpen))
}
