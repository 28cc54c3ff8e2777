import type {
  CreateMessageRequestParams,
  CreateMessageResultWithTools,
  ElicitRequestParams,
  ElicitResult,
} from '@modelcontextprotocol/client'

export interface Origin {
  server: string
  /** The tool call that caused the request. Set only where that is certain. */
  callId?: string
  /** The answer is followed by sending the call again, rather than going to a call that still runs. */
  resendsCall?: boolean
}

export interface InvalidRequest {
  kind: 'sampling' | 'elicitation'
  /** Null if there were none, or none that can be kept. */
  params: unknown
  reason: string
}

/** Thrown by an `Asker` to answer with a JSON-RPC error, such as -1 for a denied sampling request. */
export class Refusal extends Error {
  readonly code: number

  constructor(code: number, message: string) {
    super(message)
    this.code = code
  }
}

/**
 * What a server may ask of the person, the same in both protocol eras. `signal` aborts when the request is
 * withdrawn: by the server, by the end of its call or by a disconnect.
 */
export interface Asker {
  sample(
    params: CreateMessageRequestParams,
    origin: Origin,
    signal: AbortSignal,
  ): Promise<CreateMessageResultWithTools>
  elicit(params: ElicitRequestParams, origin: Origin, signal: AbortSignal): Promise<ElicitResult>
  /** Records a request that does not follow the protocol, and rejects with its `Refusal`. */
  refuse(request: InvalidRequest, origin: Origin, signal: AbortSignal): Promise<never>
  /** The server says that a URL elicitation is finished. */
  completeElicitation(server: string, elicitationId: string): void
}
