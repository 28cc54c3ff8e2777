import {
  checkResourceAllowed,
  discoverAuthorizationServerMetadata,
  discoverOAuthProtectedResourceMetadata,
  IssuerMismatchError,
  type AuthorizationServerMetadata,
  type FetchLike,
} from '@modelcontextprotocol/client'
import { ProblemError } from '@shared/problem'
import { networkProblem } from '../doctor/network'
import { limitResponse } from '../transport/message-limit'

const REQUEST_TIME_LIMIT = 30_000
const MAX_REPLY_BYTES = 1024 * 1024

/** Who signs people in to a server, as the server and that issuer say now. */
export interface Authority {
  metadata: AuthorizationServerMetadata
  resource: string
  resourceMetadataUrl?: string
  resourceScope?: string
  fetchFn: FetchLike
}

const isLoopback = ({ hostname }: URL) => /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)

/** Plain HTTP is only for a server on this computer, so that a distant one cannot aim Parley at local ports. */
export function assertSecure(address: string | URL, server: URL): void {
  const url = URL.parse(address)
  if (url?.protocol === 'https:') return
  if (url?.protocol === 'http:' && isLoopback(url) && isLoopback(server)) return
  throw new ProblemError({ code: 'sign-in-insecure', detail: String(address).replace(/[?#].*/s, '') })
}

/** Carries none of the entry's headers, which are for the server alone. */
function boundedFetch(send: typeof fetch, cancel?: AbortSignal): FetchLike {
  return async (address, init) => {
    const signal = AbortSignal.any([AbortSignal.timeout(REQUEST_TIME_LIMIT), ...(cancel ? [cancel] : [])])
    const response = await send(String(address), { ...init, signal }).catch((error: unknown) => {
      throw new ProblemError(networkProblem(error, new URL(address)))
    })
    if (response.status >= 500 || response.status === 429) {
      await response.body?.cancel()
      const values = { host: new URL(address).host, status: response.status }
      throw new ProblemError({ code: 'sign-in-unavailable', values })
    }
    return limitResponse(response, MAX_REPLY_BYTES)
  }
}

interface Known {
  resourceMetadataUrl?: string
  /** The issuer that was used before. It is kept for as long as the server lists it. */
  bound?: string
}

export async function discover(
  server: URL,
  { resourceMetadataUrl, bound }: Known,
  send: typeof fetch,
  cancel?: AbortSignal,
): Promise<Authority> {
  const fetchFn = boundedFetch(send, cancel)
  const values = { host: server.host }
  if (resourceMetadataUrl && new URL(resourceMetadataUrl).origin !== server.origin) {
    assertSecure(resourceMetadataUrl, server)
  }
  const about = await discoverOAuthProtectedResourceMetadata(server, { resourceMetadataUrl }, fetchFn).catch(
    (error: unknown) => {
      // A server from before June 2025 has no such document, and is its own issuer.
      if (error instanceof ProblemError) throw error
    },
  )
  const resource = about?.resource ?? server.origin + server.pathname.replace(/^\/$/, '')
  if (!checkResourceAllowed({ requestedResource: server, configuredResource: resource })) {
    throw new ProblemError({ code: 'sign-in-wrong-resource', values, detail: resource })
  }

  const listed = about?.authorization_servers ?? []
  const issuer = listed.find((other) => other === bound) ?? listed[0] ?? `${server.origin}/`
  if (URL.parse(issuer)?.origin !== server.origin) assertSecure(issuer, server)
  const metadata = await discoverAuthorizationServerMetadata(issuer, { fetchFn }).catch((error: unknown) => {
    if (error instanceof ProblemError) throw error
    const code = error instanceof IssuerMismatchError ? 'sign-in-wrong-issuer' : 'sign-in-unsupported'
    throw new ProblemError({ code, values, detail: String(error) })
  })
  if (!metadata) throw new ProblemError({ code: 'sign-in-unsupported', values })
  assertSecure(issuer, server)
  return {
    metadata,
    resource,
    resourceMetadataUrl,
    resourceScope: about?.scopes_supported?.join(' '),
    async fetchFn(address, init) {
      assertSecure(address, server)
      return fetchFn(address, init)
    },
  }
}
