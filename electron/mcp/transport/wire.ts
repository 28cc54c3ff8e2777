import {
  isJSONRPCResponse,
  type JSONRPCMessage,
  type Transport,
  type TransportSendOptions,
} from '@modelcontextprotocol/client'
import { ProblemError } from '@shared/problem'
import { isFields, isTooDeep, MAX_DEPTH, type Fields } from '../../plumbing/json'
import type { Link } from './link'
import { TOO_LARGE, tooLarge } from './message-limit'
import { createReplyQueue } from './reply-queue'

export type FrameObserver = (direction: 'sent' | 'received', frame: JSONRPCMessage) => void

const RAW = 'parley/raw'
/** The SDK's check of these results recurses to any depth. */
const HANDSHAKES = new Set(['initialize', 'server/discover'])
const UNCACHED = { ttlMs: 0, cacheScope: 'private' }

/**
 * The SDK rejects a whole result for one bad item. For these methods it is shown a blank result, and the real
 * one travels beside it, to be read item by item.
 */
const BLANKS: Record<string, (result: Fields) => Fields> = {
  'tools/call': () => ({ content: [] }),
  'resources/list': () => ({ ...UNCACHED, resources: [] }),
  'resources/templates/list': () => ({ ...UNCACHED, resourceTemplates: [] }),
  'resources/read': () => ({ ...UNCACHED, contents: [] }),
  'prompts/list': () => ({ ...UNCACHED, prompts: [] }),
  'prompts/get': () => ({ messages: [] }),
  'completion/complete': () => ({ completion: { values: [] } }),
  // The input schemas stay in view, because the SDK vets their `x-mcp-header` declarations.
  'tools/list': ({ tools }) => ({
    ...UNCACHED,
    tools: (Array.isArray(tools) ? tools : []).map((tool: unknown, index) => ({
      name: String(index),
      inputSchema: { type: 'object', properties: headerBearing(tool) },
    })),
  }),
}

function headerBearing(tool: unknown): Fields {
  const properties =
    isFields(tool) && !isTooDeep(tool) && isFields(tool.inputSchema) && tool.inputSchema.properties
  // The SDK checks all that it is shown in one stretch, which takes long for thousands of tools.
  return isFields(properties) && JSON.stringify(properties).includes('"x-mcp-header"')
    ? Object.fromEntries(Object.entries(properties).filter(([, value]) => isFields(value)))
    : {}
}

/** The result as the server sent it. */
export function rawResult(result: Fields): Fields {
  const raw = isFields(result._meta) && result._meta[RAW]
  return isFields(raw) ? raw : result
}

function shield(method: string, result: Fields): Fields {
  const blank = BLANKS[method]
  const { resultType = 'complete' } = result
  const isFinal = resultType === 'complete' || (resultType === 'task' && method === 'tools/call')
  return blank && isFinal ? { ...blank(result), resultType: 'complete', _meta: { [RAW]: result } } : result
}

interface Pending {
  method: string
  /** Closes the HTTP response that would have carried the answer. */
  stream: AbortController
  settle(error?: unknown): void
}

/** Stands between the SDK's client and a link. Every frame passes here, exactly as sent or received. */
export class Wire implements Transport {
  onclose?: () => void
  onerror?: (error: Error) => void
  onmessage?: Transport['onmessage']
  readonly hasPerRequestStream?: boolean
  readonly #link: Link
  readonly #observe: FrameObserver
  readonly #pending = new Map<string, Pending>()
  readonly #replyInTurn = createReplyQueue()
  #closed = false

  constructor(link: Link, observe: FrameObserver) {
    this.#link = link
    this.#observe = observe
    const { transport } = link
    this.hasPerRequestStream = transport.hasPerRequestStream
    // These two are how the SDK recognises stdio.
    if (link.kind === 'stdio') Object.assign(this, { pid: null, stderr: null })
    transport.onmessage = (frame) => {
      try {
        this.#receive(frame)
      } catch (error) {
        this.onerror?.(new Error(`Could not handle a message: ${String(error)}`))
      }
    }
    transport.onerror = (error) => this.onerror?.(error)
    transport.onclose = () => void this.close()
  }

  get sessionId(): string | undefined {
    return this.#link.transport.sessionId
  }

  setProtocolVersion(version: string): void {
    this.#link.transport.setProtocolVersion?.(version)
  }

  start(): Promise<void> {
    return this.#link.transport.start()
  }

  /** For a request, settles with its response, since rejecting is the one way to fail it with our own error. */
  send(frame: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    this.#observe('sent', frame)
    const { transport } = this.#link
    if (!('method' in frame)) return this.#replyInTurn(() => transport.send(frame, options))
    if (!('id' in frame)) {
      // A server need not end the response to a cancelled request, and connections to a host are few.
      if (frame.method === 'notifications/cancelled') {
        this.#settle(frame.params?.requestId)?.stream.abort()
      }
      return transport.send(frame, options)
    }
    return new Promise((resolve, reject) => {
      const { id, method } = frame
      const stream = new AbortController()
      this.#pending.set(String(id), {
        method,
        stream,
        settle: (error) => (error ? reject(error) : resolve()),
      })
      options?.requestSignal?.addEventListener('abort', () => {
        this.#settle(id)
        stream.abort()
      })
      const onRequestStreamEnd = () => {
        options?.onRequestStreamEnd?.()
        this.#settle(id, new ProblemError({ code: 'server-connection-lost' }))
      }
      transport
        .send(frame, { ...options, requestSignal: stream.signal, onRequestStreamEnd })
        .catch((error: unknown) => this.#settle(id, error))
    })
  }

  #settle(id: unknown, error?: unknown): Pending | undefined {
    const request = this.#pending.get(String(id))
    this.#pending.delete(String(id))
    request?.settle(error)
    return request
  }

  #receive(frame: JSONRPCMessage): void {
    this.#observe('received', frame)
    if ('method' in frame) return this.onmessage?.(frame)
    const { id, result, error }: Fields = frame
    const request = this.#pending.get(String(id))
    // Nobody waits for it: the answer to a cancelled request, or to one that the SDK did not send.
    if (!request) return
    // Built afresh, because the SDK ignores a response with a stray member such as `"error": null`.
    const response = {
      jsonrpc: '2.0',
      id,
      ...(isFields(result) ? { result: shield(request.method, result) } : { error }),
    }
    if (isFields(error) && error.message === TOO_LARGE) this.#settle(id, tooLarge())
    else if (HANDSHAKES.has(request.method) && isTooDeep(result)) {
      const detail = `Nested more than ${MAX_DEPTH} levels deep`
      this.#settle(id, new ProblemError({ code: 'server-bad-reply', detail }))
    } else if (!isJSONRPCResponse(response)) this.#settle(id, new ProblemError({ code: 'server-bad-reply' }))
    else {
      this.#settle(id)
      this.onmessage?.(response)
    }
  }

  /** Leaves the link open, since a process that refused one handshake may be offered another. */
  async close(): Promise<void> {
    if (this.#closed) return
    this.#closed = true
    this.#pending.clear()
    this.onclose?.()
  }
}
