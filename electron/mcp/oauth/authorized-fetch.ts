import { extractWWWAuthenticateParams } from '@modelcontextprotocol/client'
import { isSecretName } from '@shared/entry-texts'
import { ProblemError } from '@shared/problem'
import type { RemoteEntry } from '@shared/server-entry'
import { untilAborted } from '../until-aborted'
import type { Account, Challenge } from './account'

/** The SDK reads nothing from a header that offers another scheme first, such as Basic. */
function fromBearerOn({ headers }: Response): Response {
  const offers = headers.get('www-authenticate') ?? ''
  const bearer = /(?:^|,)\s*(Bearer .*)/i.exec(offers)?.[1]
  return new Response(null, { headers: { 'www-authenticate': bearer ?? offers } })
}

function readChallenge(response: Response): Challenge | undefined {
  if (response.status !== 401 && response.status !== 403) return undefined
  const { error, scope, resourceMetadataUrl } = extractWWWAuthenticateParams(fromBearerOn(response))
  const wantsScope = error === 'insufficient_scope'
  if (response.status === 403 && !wantsScope) return undefined
  return { wantsScope, scope, resourceMetadataUrl: resourceMetadataUrl?.href }
}

/** Adds the account's token. A request that was turned away at the door has not run, so it may go once more. */
export function authorizedFetch(entry: RemoteEntry, send: typeof fetch, account: Account | undefined) {
  const { origin, host } = new URL(entry.url)
  const keyHeader = Object.keys(entry.headers ?? {}).find(isSecretName)

  return async (address: string, init: RequestInit = {}): Promise<Response> => {
    const signedIn = new URL(address).origin === origin ? account : undefined
    const wait = <T>(work: Promise<T>) => (init.signal ? untilAborted(work, init.signal) : work)
    let token = signedIn && (await wait(signedIn.token()))
    for (let isRetry = false; ; isRetry = true) {
      const headers = new Headers(init.headers)
      if (token) headers.set('authorization', `Bearer ${token}`)
      const response = await send(address, { ...init, headers })
      const challenge = readChallenge(response)
      if (!challenge) return response
      const offersSignIn = signedIn && (token || challenge.resourceMetadataUrl || entry.oauth || !keyHeader)
      if (!offersSignIn && (!keyHeader || challenge.wantsScope)) return response
      await response.body?.cancel()
      if (!offersSignIn)
        throw new ProblemError({ code: 'sign-in-key-rejected', values: { host, header: keyHeader ?? '' } })
      token = await wait(signedIn.answer(challenge, token, isRetry))
    }
  }
}
