import {
  computeScopeUnion,
  exchangeAuthorization,
  isHttpsUrl,
  registerClient,
  RegistrationRejectedError,
  startAuthorization,
} from '@modelcontextprotocol/client'
import { ProblemError } from '@shared/problem'
import type { OAuthSettings } from '@shared/server-entry'
import type { Language } from '@shared/text/phrase'
import { untilAborted } from '../until-aborted'
import { assertSecure, type Authority } from './authority'
import { listenForCallback } from './callback'
import type { Grant } from './grant-store'
import { toGrant, tokenRequest } from './tokens'

interface Flow {
  server: URL
  authority: Authority
  settings: OAuthSettings
  scope: string | undefined
  signal: AbortSignal
  language(): Language
  openUrl(url: string): Promise<void>
  /** Told of each secret before it is used, since an error may repeat it. */
  remember(...secrets: string[]): void
  keep(grant: Grant): Promise<void>
}

/**
 * In the spec's order. A registration is never reused: an issuer that has forgotten it, or that holds it to its
 * first port or scopes, says so only in the browser, where Parley cannot hear.
 */
async function chooseClient(
  { authority, settings }: Flow,
  redirectUri: string,
  scope?: string,
): Promise<Grant['client']> {
  const { metadata, fetchFn } = authority
  const { clientId, clientMetadataUrl } = settings
  if (clientId) return undefined
  if (clientMetadataUrl && !isHttpsUrl(clientMetadataUrl))
    throw new ProblemError({ code: 'sign-in-bad-document' })
  if (clientMetadataUrl && metadata.client_id_metadata_document_supported)
    return { client_id: clientMetadataUrl }
  if (!metadata.registration_endpoint) throw new ProblemError({ code: 'sign-in-no-client' })
  const methods = metadata.token_endpoint_auth_methods_supported ?? []
  const clientMetadata = {
    client_name: 'Parley',
    application_type: 'native',
    redirect_uris: [redirectUri],
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    token_endpoint_auth_method:
      ['none', 'client_secret_basic', 'client_secret_post'].find((method) => methods.includes(method)) ??
      'none',
  }
  return registerClient(metadata.issuer, { metadata, clientMetadata, scope, fetchFn }).catch(
    (error: unknown) => {
      if (!(error instanceof RegistrationRejectedError)) throw error
      throw new ProblemError({ code: 'sign-in-no-client', detail: error.message })
    },
  )
}

/** The issuer is checked first: the error in a reply from somebody else must not even be shown. */
function readCode(reply: URLSearchParams, { metadata }: Authority): string {
  const issuer = reply.get('iss')
  if (
    issuer === null ? metadata.authorization_response_iss_parameter_supported : issuer !== metadata.issuer
  ) {
    throw new ProblemError({ code: 'sign-in-wrong-issuer' })
  }
  const code = reply.get('code')
  const error = reply.get('error')
  if (code && !error) return code
  throw new ProblemError({
    code: error === 'access_denied' ? 'sign-in-denied' : 'sign-in-failed',
    detail: [error, reply.get('error_description')].filter(Boolean).join(': '),
  })
}

/** The authorization-code flow, with PKCE, in the person's own browser. */
export async function signInWithBrowser(flow: Flow): Promise<void> {
  const { authority, settings, signal } = flow
  const { metadata } = authority
  if (!metadata.code_challenge_methods_supported?.includes('S256'))
    throw new ProblemError({ code: 'sign-in-no-pkce' })
  assertSecure(metadata.authorization_endpoint, flow.server)
  assertSecure(metadata.token_endpoint, flow.server)
  // Asked for alone, it would take the place of the issuer's default scopes.
  const offline = flow.scope && metadata.scopes_supported?.includes('offline_access')
  const scope = computeScopeUnion(flow.scope, offline ? 'offline_access' : undefined)

  const callback = await listenForCallback(settings.callbackPort, flow.language)
  const { state, redirectUri } = callback
  let succeeded = false
  try {
    const client = await chooseClient(flow, redirectUri, scope)
    const request = tokenRequest(authority, settings, client)
    const { authorizationUrl, codeVerifier } = await startAuthorization(metadata.issuer, {
      ...request,
      redirectUrl: redirectUri,
      scope,
      state,
    })
    signal.throwIfAborted()
    // On some systems, opening an address does not return until the browser quits.
    const opened = flow.openUrl(authorizationUrl.href).then(() => callback.arrived)
    const reply = await untilAborted(Promise.race([callback.arrived, opened]), signal)
    const authorizationCode = readCode(reply, authority)
    flow.remember(authorizationCode, codeVerifier, client?.client_secret ?? '')
    const tokens = await exchangeAuthorization(metadata.issuer, {
      ...request,
      authorizationCode,
      codeVerifier,
      redirectUri,
      iss: reply.get('iss') ?? undefined,
    })
    await flow.keep(toGrant(authority, tokens, { client, scope }))
    succeeded = true
  } finally {
    callback.close(succeeded)
  }
}
