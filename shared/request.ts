import type { CreateMessageRequestParams, ElicitRequestFormParams } from '@modelcontextprotocol/client'
import type { AppWish } from './mcp-app'
import type { Problem } from './problem'
import type { ToolDefinition } from './server'

/** What a grant covered when it was given, and what stands there now, both as masked text. */
export interface Change {
  subject: 'launch' | 'definition'
  before: string
  after: string
}

export type AskReason = { kind: 'no-rule' } | { kind: 'changed'; changes: Change[] }

interface RequestBase {
  id: string
  server: string
  chatId?: string
  /** The tool call that caused the request, where that is certain. */
  cause?: { callId: string; tool: string }
}

export interface ToolRequest extends RequestBase {
  kind: 'tool'
  callId: string
  tool: ToolDefinition
  reason: AskReason
  /** Set when the tool's schema is itself unusable, so the arguments were not checked. */
  unchecked?: Problem
  /** The provider takes only a yes or a no, so the arguments cannot be edited. */
  runBy?: 'provider'
  /** Set when an app asks, and not the model. `of` is the call whose app it is. */
  app?: { of: string; wish: AppWish }
}

export type SamplingParams = CreateMessageRequestParams

export interface ModelChoice {
  model: string
  reason:
    | { kind: 'hint'; hint: string }
    | { kind: 'priority'; priority: 'cost' | 'speed' | 'intelligence' }
    | { kind: 'default' }
}

export interface SamplingDraft {
  /** Missing when a person writes the response. */
  model?: string
  text: string
  calls: { id: string; name: string; arguments: string }[]
  status: { kind: 'streaming' } | { kind: 'ready' } | { kind: 'failed'; problem: Problem }
  /** The model ran into the token limit. */
  isCutOff?: boolean
  warning?: Problem
  /** Counts up each time that the response starts afresh. */
  attempt: number
}

export interface SamplingRequest extends RequestBase {
  kind: 'sampling'
  params: SamplingParams
  reason: 'no-rule' | 'over-budget' | 'launch-changed' | 'no-model'
  choice?: ModelChoice
  /** Present during the second review. */
  draft?: SamplingDraft
}

export type FormSchema = ElicitRequestFormParams['requestedSchema']

export interface FormRequest extends RequestBase {
  kind: 'form'
  message: string
  schema: FormSchema
}

export interface UrlRequest extends RequestBase {
  kind: 'url'
  message: string
  url: string
  /** The page is open in the browser, and the request waits until the work there is done. */
  opened: boolean
}

export type PendingRequest = ToolRequest | SamplingRequest | FormRequest | UrlRequest
