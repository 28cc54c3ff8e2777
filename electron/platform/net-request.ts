import { unescape } from 'node:querystring'
import { Readable } from 'node:stream'
import { net, type ClientRequest, type Session } from 'electron'
import type { ProxySetting } from '@shared/settings'
import { gatherSmallChunks } from './gather'

/** Chromium fails a request that carries one of these, or holds it to the rules of a web page. */
const OWN_HEADER =
  /^(connection|content-length|cookie2|host|keep-alive|te|trailer|transfer-encoding|upgrade|proxy-.*|sec-fetch-.*)$/

const BODILESS = new Set([204, 205, 304])

export interface Outgoing {
  url: string
  method: string
  headers: Headers
  body: string | Buffer
  signal: AbortSignal | undefined
}

type ReceivedHeaders = Record<string, string | string[]>

function toHeaders(received: ReceivedHeaders): Headers {
  const headers = new Headers()
  for (const [name, values] of Object.entries(received)) {
    // `Headers` holds bytes, and Chromium has read them as UTF-8.
    for (const value of [values].flat()) headers.append(name, Buffer.from(value).toString('latin1'))
  }
  return headers
}

function answerProxyLogin(request: ClientRequest, proxy: ProxySetting) {
  let tried = false
  request.on('login', ({ isProxy }, answer) => {
    const url = proxy.mode === 'custom' ? new URL(proxy.url) : undefined
    if (!isProxy || !url?.username || tried) return answer()
    tried = true
    answer(unescape(url.username), unescape(url.password))
  })
}

/** One exchange on Chromium's stack. A redirect comes back as a response, which `net.fetch` cannot do. */
export function sendOnce(
  { url, method, headers, body, signal }: Outgoing,
  { session, release }: { session: Session; release(): void },
  proxy: ProxySetting,
): Promise<Response> {
  const { promise, resolve, reject } = Promise.withResolvers<Response>()
  // Under any other policy Chromium cancels a request whose `Referer` header names another site's page.
  const request = net.request({ url, method, session, redirect: 'manual', referrerPolicy: 'unsafe-url' })
  const finished = new AbortController()
  let incoming: Readable | undefined
  finished.signal.addEventListener('abort', release)

  function fail(error: unknown) {
    reject(error)
    incoming?.destroy(error as Error)
    request.abort()
    finished.abort()
  }

  function answer(stream: ReadableStream | null, status: number, received: ReceivedHeaders) {
    try {
      const response = new Response(stream, { status, headers: toHeaders(received) })
      resolve(Object.defineProperty(response, 'url', { value: url }))
    } catch (error) {
      fail(error)
    }
  }

  request.on('error', fail)
  request.on('redirect', (status, _method, _location, received) => {
    answer(null, status, received)
    fail(new Error('Redirected'))
  })
  request.on('response', (response) => {
    const stream = response as unknown as Readable
    incoming = stream.on('error', fail).on('close', () => {
      if (!stream.readableEnded) request.abort()
      finished.abort()
    })
    // A stream that a GET opens carries many answers, and each is waited for.
    if (method === 'POST') gatherSmallChunks(stream)
    const isEmpty = BODILESS.has(response.statusCode)
    if (isEmpty) stream.resume()
    answer(isEmpty ? null : (Readable.toWeb(stream) as ReadableStream), response.statusCode, response.headers)
  })
  answerProxyLogin(request, proxy)
  signal?.addEventListener('abort', () => fail(signal.reason), { signal: finished.signal })

  try {
    signal?.throwIfAborted()
    for (const [name, value] of headers) if (!OWN_HEADER.test(name)) request.setHeader(name, value)
    request.end(body.length ? body : undefined)
  } catch (error) {
    fail(error)
  }
  return promise
}
