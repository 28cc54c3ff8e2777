import type { Problem } from '@shared/problem'
import type { Usage } from '@shared/provider'

export type Part =
  | { type: 'text'; text: string }
  | { type: 'image' | 'audio'; mimeType: string; /** Base64. */ data: string }

export interface ModelCall {
  id: string
  /** The wire name. */
  name: string
  /** JSON text as the model wrote it, which may be invalid. */
  arguments: string
  /** Provider fields that must come back with this call. Plain JSON. */
  opaque?: unknown
}

/** A call and its result are one record, so no request can part them. */
export interface AnsweredCall extends ModelCall {
  result: { content: Part[]; isError: boolean }
  /** Set when the provider runs it. One that is `due` may run in this request, and has no result yet. */
  atProvider?: { server: string; stage: 'due' | 'ran' | 'refused' | 'unknown' }
}

export type Turn =
  | { role: 'user'; content: Part[] }
  | {
      role: 'assistant'
      text: string
      reasoning?: string
      calls: AnsweredCall[]
      /** The `provider/model` that wrote this turn. Reasoning and opaque fields go back only to it. */
      model?: string
      opaque?: unknown
    }

export interface ToolSpec {
  /** Unique, and matches `^[A-Za-z][A-Za-z0-9_-]{0,63}$`. */
  name: string
  description?: string
  /** The server's own schema. Adapters fit a copy to their provider. */
  inputSchema: Record<string, unknown>
}

/** An MCP server that the provider may call itself. */
export interface RemoteServer {
  name: string
  url: string
  /** A bearer token. */
  token?: string
  headers: Record<string, string>
  /** Values among the above that nothing stored or shown may hold. */
  secrets: string[]
  /** Under the server's own names. `ruleId` is the rule by which the person always allows one. */
  tools: (ToolSpec & { ruleId?: string })[]
}

export interface RemoteCall {
  wire: ModelCall
  target: { server: string; tool: string }
}

export type RemoteEvent =
  /** From `sent` on the provider may have run a tool, unless the request is then `turned-away`. */
  | { type: 'sent' | 'turned-away' }
  | ({ type: 'call' } & RemoteCall)
  /** The call may be one of the last answer's. `opaque` adds to its own. */
  | { type: 'result'; id: string; result: AnsweredCall['result']; opaque?: object }
  /** The calls so far have their results and the model goes on: what follows is an answer of its own. */
  | { type: 'answer-ended'; opaque: unknown }

export interface ModelRequest {
  system?: string
  turns: Turn[]
  tools: ToolSpec[]
  /** Their tools are in `tools` as well, and stay there if the provider cannot run them. */
  remote?: { servers: RemoteServer[]; watch(event: RemoteEvent): void }
  toolChoice?: 'auto' | 'required' | 'none'
  maxTokens?: number
  temperature?: number
  topP?: number
  stopSequences?: string[]
}

export type Finish =
  | { kind: 'complete' }
  | { kind: 'stop-sequence' }
  | { kind: 'length' }
  | { kind: 'stopped' }
  | { kind: 'failed'; problem: Problem }

export interface Reply {
  finish: Finish
  /** Empty when stopped or failed. After `length` the last one may be cut off. */
  calls: ModelCall[]
  /** Calls that the provider runs once the next request allows them. */
  approvals?: RemoteCall[]
  usage?: Usage
  opaque?: unknown
  /** The model's context, from a runtime that would cut a longer request rather than refuse it. */
  contextSize?: number
  /** The answer stands, but the user should know this. */
  warning?: Problem
}

export type StreamUpdate =
  | { type: 'text' | 'reasoning'; text: string }
  /** All the text so far has turned out to be reasoning. */
  | { type: 'text-was-reasoning' }
  /** Nothing has streamed yet, and the request goes again after `delay` milliseconds. */
  | { type: 'retry'; attempt: number; delay: number; problem: Problem }

/** One request to one model. It never rejects: a failure or a stop is a `Reply`. */
export type StreamModel = (
  request: ModelRequest,
  onUpdate: (update: StreamUpdate) => void,
  signal: AbortSignal,
) => Promise<Reply>
