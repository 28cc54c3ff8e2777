import type { Problem } from './problem'
import type { Usage } from './provider'
import type { Progress } from './server'
import type { HostToolName } from './text/host-tools'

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
  /** The server's tool. Missing for the host's own tools, and for one that the model was not offered. */
  target?: { server: string; tool: string }
  /** Set when the model's provider, not Parley, sent the call to the server. */
  runBy?: 'provider'
  /** Set when the host answers the call itself. */
  hostTool?: HostToolName
  /** The target's arguments, when the model wrapped them in `call_tool`. */
  innerArguments?: string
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
  /** Resources, pictures and the like. An assistant's message has them only if it came from a prompt. */
  attachments?: OutputPart[]
}

export interface UserMessage extends MessageBase {
  role: 'user'
}

/** Marks a message whose text, once it is complete, stands for the earlier ones in requests. */
export interface Summary {
  reason: 'near-limit' | 'overflow' | 'asked'
  /** How many of the messages just before this one it leaves to be sent as they are. */
  kept: number
  /** The model could not write it, so it holds only the start and end of what it covers. */
  isExcerpt?: boolean
}

/** Marks each step of an answer that was asked for beside those of other models. */
export interface Column {
  /** The same for all the answers that were asked for together. */
  comparison: string
  index: number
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
  /** Set when the model searched for tools. `refusedAt` is a number of tools that its provider turned down. */
  toolSearch?: { refusedAt?: number }
  summary?: Summary
  /** The tokens of context that the results in this step's request were cut to fit. */
  room?: number
  column?: Column
  /** An estimate of the system prompt's share of `usage`, so that the meter can follow a change to it. */
  promptTokens?: number
  opaque?: unknown
}

export type Message = UserMessage | AssistantMessage

export const DEFAULT_MAX_STEPS = 25

export type RunState =
  | { kind: 'waiting-for-servers'; servers: string[] }
  | { kind: 'working'; step: number; limit: number }
  | { kind: 'compacting' }
  | { kind: 'retrying'; attempt: number; until: number; problem: Problem }

/** How full the next request of a chat would be. */
export interface ContextUse {
  tokens: number
  /** No provider has counted this chat as it now stands. */
  isEstimate: boolean
  /** Missing when the model's context size is not known. */
  size?: number
  tools: { count: number; tokens: number; areSearched: boolean }
  canCompact: boolean
}

/** The arguments that the model meant for the tool, as JSON text. */
export function proposedArguments(call: ToolCall): string {
  return call.innerArguments ?? call.wire.arguments
}

export function isOpen({ state }: Pick<ToolCall, 'state'>): boolean {
  return state.kind === 'pending' || state.kind === 'running'
}

export function isUnfinished(message: Message): boolean {
  return message.role === 'assistant' && (message.status.kind === 'streaming' || message.calls.some(isOpen))
}
