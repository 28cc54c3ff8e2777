import { request as plainRequest, type IncomingMessage, type RequestOptions } from 'node:http'
import { request as secureRequest } from 'node:https'
import { isIP } from 'node:net'
import { pipeline, type Readable, type Transform } from 'node:stream'
import { urlToHttpOptions } from 'node:url'
import { createBrotliDecompress, createUnzip } from 'node:zlib'
import { HttpsProxyAgent } from 'https-proxy-agent'
import { getProxyForUrl } from 'proxy-from-env'
import { SocksProxyAgent } from 'socks-proxy-agent'
import { isWebAddress } from '@shared/links'
import type { Guard } from './addresses'

const MOST_MEGABYTES = 5
const MOST_SECONDS = 30

const USUAL_HEADERS = { 'user-agent': 'Mozilla/5.0 (compatible; Parley)', 'accept-encoding': 'gzip, br' }

const decompressors = new Map<string | undefined, () => Transform>([
  ['gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
])

export interface Outgoing {
  signal: AbortSignal
  guard?: Guard
  headers?: Record<string, string>
  /** Makes it a POST. */
  body?: string
}

function agentFor(proxy: string, signal: AbortSignal) {
  if (!/^socks/i.test(proxy)) return new HttpsProxyAgent(proxy, { signal })
  // As in a browser, a name that reaches the agent is the proxy's to resolve.
  return new SocksProxyAgent(proxy.replace(/^socks5:/i, 'socks5h:'))
}

/** The connection goes to an address that the guard gave: nobody, not even a proxy, resolves the name again. */
async function route(url: URL, { guard, signal }: Outgoing): Promise<RequestOptions> {
  const host = urlToHttpOptions(url).hostname ?? ''
  const addresses = await guard?.(host)
  const proxy = getProxyForUrl(url.href)
  const agent = proxy ? agentFor(proxy, signal) : false
  if (!addresses) return { agent }
  const [first] = addresses
  if (!first) throw new Error(`${host} has no address.`)
  if (proxy) return { agent, hostname: first.address, ...(!isIP(host) && { servername: host }) }
  return {
    agent,
    lookup: (_host, { all }, done) => (all ? done(null, addresses) : done(null, first.address, first.family)),
  }
}

/** One exchange. A redirect comes back as a response. */
export async function send(url: URL, outgoing: Outgoing): Promise<IncomingMessage> {
  if (!isWebAddress(url.href)) throw new Error(`Only http and https can be fetched, not ${url.protocol}`)
  const { signal, body } = outgoing
  const headers = { ...USUAL_HEADERS, ...outgoing.headers, host: url.host }
  const options = { ...(await route(url, outgoing)), method: body ? 'POST' : 'GET', headers, signal }
  signal.throwIfAborted()
  return new Promise((resolve, reject) => {
    const request = url.protocol === 'https:' ? secureRequest : plainRequest
    request(url, options, resolve)
      .on('error', (cause: NodeJS.ErrnoException) =>
        reject(new Error(`Could not reach ${url.host}: ${cause.message || cause.code}`, { cause })),
      )
      .end(body)
  })
}

/** The limit counts bytes after decompression. */
export async function readBody(response: IncomingMessage): Promise<Buffer> {
  const decompress = decompressors.get(response.headers['content-encoding']?.toLowerCase())
  // A failure reaches the loop below, through the last stream.
  const stream: Readable = decompress ? pipeline(response, decompress(), () => {}) : response
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    size += chunk.length
    if (size > MOST_MEGABYTES * 2 ** 20) throw new Error(`The answer is larger than ${MOST_MEGABYTES} MB.`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** Ends on time even in a step that takes no signal, such as resolving a name. */
export function inTime<Result>(stop: AbortSignal, work: (signal: AbortSignal) => Promise<Result>) {
  const late = new AbortController()
  const { promise, resolve, reject } = Promise.withResolvers<Result>()
  const timer = setTimeout(() => {
    reject(new Error(`No complete answer came in ${MOST_SECONDS} seconds.`))
    late.abort()
  }, MOST_SECONDS * 1000)
  work(AbortSignal.any([stop, late.signal])).then(resolve, reject)
  return promise.finally(() => clearTimeout(timer))
}
