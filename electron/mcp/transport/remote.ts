import { setTimeout as delay } from 'node:timers/promises'
import {
  InsufficientScopeError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SseError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client'
import { ProblemError, type Problem } from '@shared/problem'
import type { RemoteEntry } from '@shared/server-entry'
import { networkProblem, statusProblem } from '../doctor/network'
import type { Account } from '../oauth/account'
import { authorizedFetch } from '../oauth/authorized-fetch'
import type { Link } from './link'
import { limitResponse } from './message-limit'

const GOODBYE_TIME_LIMIT = 1000
const RENEWAL_TIME_LIMIT = 5000

function address(entry: RemoteEntry): URL {
  const url = URL.parse(entry.url)
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new ProblemError({ code: 'server-url-invalid' })
  }
  return url
}

export function remoteLink(
  entry: RemoteEntry,
  kind: 'http' | 'sse',
  plain: typeof fetch,
  account?: Account,
): Link {
  const url = address(entry)
  const send = authorizedFetch(entry, plain, account)
  // The SSE transport reduces a failure to a line of text, so its cause is kept here.
  let lastFailure: Problem | undefined

  async function guardedFetch(input: string | URL, init?: RequestInit): Promise<Response> {
    lastFailure = undefined
    const response = await send(String(input), init).catch((error: unknown) => {
      if (init?.signal?.aborted) throw error
      lastFailure = error instanceof ProblemError ? error.problem : networkProblem(error, url)
      throw new ProblemError(lastFailure)
    })
    // Some older servers accept the version probe and never answer it. Waiting would gain nothing.
    if (response.status === 202 && new Headers(init?.headers).get('mcp-method') === 'server/discover') {
      await response.body?.cancel()
      return new Response(null, { status: 400 })
    }
    const location = response.status >= 300 && response.status < 400 && response.headers.get('location')
    if (location) {
      await response.body?.cancel()
      // Without the query, which may repeat a key in a form that masking would miss.
      lastFailure = {
        code: 'server-redirected',
        values: { host: url.host, location: location.replace(/[?#].*/s, '') },
      }
      throw new ProblemError(lastFailure)
    }
    const limited = limitResponse(response)
    if (kind === 'sse' && init?.method === 'POST' && !response.ok) {
      throw new SdkHttpError(SdkErrorCode.SendFailed, `HTTP ${response.status}`, {
        status: response.status,
        text: await limited.text(),
      })
    }
    return limited
  }

  const options = {
    fetch: guardedFetch,
    requestInit: { headers: entry.headers },
    redirectPolicy: 'follow' as const,
  }
  const transport =
    kind === 'http' ? new StreamableHTTPClientTransport(url, options) : new SSEClientTransport(url, options)
  const inSession = () =>
    transport instanceof StreamableHTTPClientTransport && transport.sessionId !== undefined

  function explain(error: unknown): Problem | undefined {
    if (error instanceof SdkHttpError) {
      const body = typeof error.data.text === 'string' ? error.data.text : ''
      // The spec says 404. Servers that copy the SDK's example say 400.
      const expired = error.status === 404 || (error.status === 400 && /session/i.test(body))
      if (expired && inSession()) return { code: 'server-session-expired' }
      return statusProblem(error.status, url, body)
    }
    if (error instanceof InsufficientScopeError) return statusProblem(403, url, error.message)
    if (error instanceof SseError) {
      if (error.code === undefined) return lastFailure ?? { code: 'server-connection-lost' }
      return error.code < 300
        ? { code: 'server-not-mcp', detail: error.message }
        : statusProblem(error.code, url)
    }
    if (error instanceof SdkError && error.code === SdkErrorCode.ClientHttpUnexpectedContent) {
      return { code: 'server-not-mcp', detail: error.message }
    }
    return undefined
  }

  async function close(): Promise<void> {
    if (transport instanceof StreamableHTTPClientTransport) {
      const goodbye = transport.terminateSession().catch(() => {})
      await Promise.race([goodbye, delay(GOODBYE_TIME_LIMIT, undefined, { ref: false })])
    }
    await transport.close()
    // Quitting in the middle of a refresh would lose the only token that still works.
    await Promise.race([account?.idle(), delay(RENEWAL_TIME_LIMIT, undefined, { ref: false })])
  }

  let closing: Promise<void> | undefined
  return { kind, transport, explain, evidence: () => ({}), close: () => (closing ??= close()) }
}
