import { Readable } from 'node:stream'
import { net, type ClientRequest } from 'electron'
import type { ProxySetting } from '@shared/settings'
import { createSessionPool } from './net-sessions'

/** Chromium sets these itself, and fails a request that carries them. */
const OWN_HEADERS = new Set(['content-length', 'host', 'connection', 'keep-alive', 'transfer-encoding'])

const BODILESS = new Set([204, 205, 304])

function toHeaders(received: Record<string, string | string[]>): Headers {
  const headers = new Headers()
  for (const [name, values] of Object.entries(received)) {
    // `Headers` holds bytes, and Chromium has read them as UTF-8.
    for (const value of [values].flat()) headers.append(name, Buffer.from(value).toString('latin1'))
  }
  return headers
}

function answerProxyLogin(outgoing: ClientRequest, proxy: ProxySetting) {
  let tried = false
  outgoing.on('login', ({ isProxy }, answer) => {
    const url = proxy.mode === 'custom' ? new URL(proxy.url) : undefined
    if (!isProxy || !url?.username || tried) return answer()
    tried = true
    answer(decodeURIComponent(url.username), decodeURIComponent(url.password))
  })
}

/**
 * `fetch` on Chromium's stack, for the system's proxy and certificates. Unlike `net.fetch` it can hand back a
 * redirect, and it follows one only within the origin, so that no header or body goes anywhere else.
 */
export function createNetFetch(proxySetting: () => ProxySetting): typeof fetch {
  const borrowSession = createSessionPool()

  return async (input, init) => {
    const request = new Request(input, init)
    const { url, method } = request
    // A signal that `Request` derives stops following its source once the request is collected.
    const signal = init?.signal ?? (input instanceof Request ? input.signal : undefined)
    const body = typeof init?.body === 'string' ? init.body : Buffer.from(await request.arrayBuffer())
    const { origin, protocol } = new URL(url)
    if (!/^https?:$/.test(protocol)) throw new TypeError(`Not an http(s) address: ${url}`)
    const proxy = proxySetting()
    const { session, release } = await borrowSession(origin, proxy)

    return new Promise<Response>((resolve, reject) => {
      const outgoing = net.request({ url, method, session, redirect: 'manual', cache: 'no-store' })
      const finished = new AbortController()
      let incoming: Readable | undefined
      finished.signal.addEventListener('abort', release)

      function fail(error: unknown) {
        reject(error)
        incoming?.destroy(error as Error)
        outgoing.abort()
        finished.abort()
      }

      function answer(
        stream: ReadableStream | null,
        status: number,
        headers: Record<string, string | string[]>,
      ) {
        try {
          const response = new Response(stream, { status, headers: toHeaders(headers) })
          resolve(Object.defineProperty(response, 'url', { value: url }))
        } catch (error) {
          fail(error)
        }
      }

      outgoing.on('error', fail)
      outgoing.on('redirect', (status, _method, location, headers) => {
        if (request.redirect === 'follow' && URL.parse(location)?.origin === origin)
          return outgoing.followRedirect()
        answer(null, status, headers)
        fail(new Error('Redirect not followed'))
      })
      outgoing.on('response', (response) => {
        const stream = response as unknown as Readable
        incoming = stream.on('error', fail).on('close', () => {
          if (!stream.readableEnded) outgoing.abort()
          finished.abort()
        })
        const isEmpty = BODILESS.has(response.statusCode)
        if (isEmpty) stream.resume()
        answer(
          isEmpty ? null : (Readable.toWeb(stream) as ReadableStream),
          response.statusCode,
          response.headers,
        )
      })
      answerProxyLogin(outgoing, proxy)
      signal?.addEventListener('abort', () => fail(signal.reason), { signal: finished.signal })

      try {
        signal?.throwIfAborted()
        for (const [name, value] of request.headers)
          if (!OWN_HEADERS.has(name)) outgoing.setHeader(name, value)
        outgoing.end(body.length ? body : undefined)
      } catch (error) {
        fail(error)
      }
    })
  }
}
