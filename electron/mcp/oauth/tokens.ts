import {
  computeScopeUnion,
  createPrivateKeyJwtAuth,
  fetchToken,
  OAuthError,
  refreshAuthorization,
  selectClientAuthMethod,
  ClientCredentialsProvider,
  type OAuthTokens,
} from '@modelcontextprotocol/client'
import { ProblemError } from '@shared/problem'
import type { OAuthSettings } from '@shared/server-entry'
import type { Authority } from './authority'
import type { Grant } from './grant-store'

const RENEWAL_MARGIN_SECONDS = 30
/** The issuer's ways of saying that asking again is no use. */
const FINAL_ERRORS = new Set([
  'invalid_grant',
  'invalid_client',
  'unauthorized_client',
  'invalid_scope',
  'invalid_request',
  'invalid_token',
  'access_denied',
  'unsupported_grant_type',
])

/** What every request for tokens carries. `client` is the one that Parley registered, if it did. */
export function tokenRequest(
  { metadata, resource, fetchFn }: Authority,
  settings: OAuthSettings,
  client?: Grant['client'],
) {
  const { clientId = '', clientSecret, privateKey, signingAlgorithm: alg = 'RS256' } = settings
  return {
    metadata,
    resource,
    fetchFn,
    clientInformation: client ?? { client_id: clientId, client_secret: clientSecret || undefined },
    addClientAuthentication:
      privateKey && !client
        ? createPrivateKeyJwtAuth({ issuer: clientId, subject: clientId, privateKey, alg })
        : undefined,
  }
}

export function toGrant(
  { metadata, resource, resourceMetadataUrl }: Authority,
  { access_token: accessToken, refresh_token: refreshToken, expires_in: seconds }: OAuthTokens,
  { client, scope }: Pick<Grant, 'client' | 'scope'>,
): Grant {
  if (!/^[!-~]+$/.test(accessToken)) {
    throw new ProblemError({ code: 'sign-in-failed', detail: 'The access token cannot be sent in a header.' })
  }
  const renewAt = seconds
    ? Date.now() + Math.max(seconds - RENEWAL_MARGIN_SECONDS, seconds / 2) * 1000
    : undefined
  const { issuer } = metadata
  return { issuer, resource, resourceMetadataUrl, client, scope, accessToken, refreshToken, renewAt }
}

/** At first the entry's scopes, or else the server's. Later ones are added to those that are held. */
export function chooseScope(authority: Authority, { scopes }: OAuthSettings, wanted?: string, held?: string) {
  const own = scopes?.join(' ')
  if (held !== undefined) return computeScopeUnion(held, own, wanted)
  return own || wanted || authority.resourceScope || undefined
}

/** Nothing, if the issuer no longer honours the grant. */
export async function refresh(
  authority: Authority,
  settings: OAuthSettings,
  grant: Grant,
  refreshToken: string,
) {
  try {
    const request = { ...tokenRequest(authority, settings, grant.client), refreshToken }
    return toGrant(authority, await refreshAuthorization(grant.issuer, request), grant)
  } catch (error) {
    if (error instanceof OAuthError && FINAL_ERRORS.has(error.code)) return undefined
    throw error
  }
}

export async function grantToClient(authority: Authority, settings: OAuthSettings, scope?: string) {
  const { clientId, clientSecret = '', privateKey } = settings
  if (!clientId || !(clientSecret || privateKey)) throw new ProblemError({ code: 'sign-in-no-credentials' })
  const { issuer } = authority.metadata
  const request = tokenRequest(authority, settings)
  const provider = Object.assign(
    new ClientCredentialsProvider({ clientId, clientSecret, expectedIssuer: issuer }),
    {
      addClientAuthentication: request.addClientAuthentication,
    },
  )
  return toGrant(authority, await fetchToken(provider, issuer, { ...request, scope }), { scope })
}

export async function revoke(authority: Authority, settings: OAuthSettings, grant: Grant): Promise<void> {
  const {
    metadata,
    fetchFn,
    clientInformation: client,
    addClientAuthentication,
  } = tokenRequest(authority, settings, grant.client)
  const address = 'revocation_endpoint' in metadata && metadata.revocation_endpoint
  if (typeof address !== 'string' || metadata.issuer !== grant.issuer) return
  const headers = new Headers()
  const body = new URLSearchParams({
    token: grant.refreshToken ?? grant.accessToken,
    client_id: client.client_id,
  })
  const method = selectClientAuthMethod(client, metadata.token_endpoint_auth_methods_supported ?? [])
  if (addClientAuthentication) await addClientAuthentication(headers, body, address, metadata)
  else if (method === 'client_secret_post') body.set('client_secret', client.client_secret ?? '')
  else if (method !== 'none')
    headers.set('authorization', `Basic ${btoa(`${client.client_id}:${client.client_secret}`)}`)
  const response = await fetchFn(address, { method: 'POST', headers, body, redirect: 'manual' })
  await response.body?.cancel()
}
