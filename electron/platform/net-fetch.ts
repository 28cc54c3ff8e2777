import { isWebAddress } from '@shared/links'
import type { HostPorts } from '../host'
import { sendOnce, type Outgoing } from './net-request'
import { createSessionPool } from './net-sessions'

const MOST_REDIRECTS = 10

/** Only within the origin, so that no header or body goes anywhere else. */
function redirected(outgoing: Outgoing, { status, headers }: Response): Outgoing | undefined {
  const location = status >= 300 && status < 400 ? headers.get('location') : null
  const target = location === null ? null : URL.parse(location, outgoing.url)
  if (target?.origin !== new URL(outgoing.url).origin) return undefined
  const keepsMethod = status === 307 || status === 308
  return { ...outgoing, url: target.href, ...(!keepsMethod && { method: 'GET', body: '' }) }
}

/** `fetch` on Chromium's stack, for the system's proxy and certificates. */
export const createNetFetch: HostPorts['createFetch'] = (proxySetting, connections) => {
  const borrowSession = createSessionPool(connections)

  return async (input, init) => {
    const text = typeof init?.body === 'string' ? init.body : undefined
    // `Request` would encode the whole text and follow the signal, both to no use.
    const request = new Request(input, { ...init, signal: null, ...(text && { body: '' }) })
    const { url, method, headers } = request
    if (!isWebAddress(url)) throw new TypeError(`Not an http(s) address: ${url}`)
    const signal = init?.signal ?? (input instanceof Request ? input.signal : undefined)
    const body = text ?? Buffer.from(await request.arrayBuffer())
    const proxy = proxySetting()

    let outgoing: Outgoing = { url, method, headers, body, signal }
    for (let redirects = 0; ; redirects++) {
      const response = await sendOnce(outgoing, await borrowSession(proxy), proxy)
      const next =
        request.redirect === 'follow' && redirects < MOST_REDIRECTS && redirected(outgoing, response)
      if (!next) return response
      outgoing = next
    }
  }
}
