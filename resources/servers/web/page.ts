import type { IncomingMessage } from 'node:http'
import { MIMEType } from 'node:util'
import { runInNewContext } from 'node:vm'
import { htmlToMarkdown } from '@mdream/js'
import sniffEncoding from 'html-encoding-sniffer'
import type { Guard } from './addresses'
import { inTime, readBody, send } from './request'

const MOST_REDIRECTS = 10
const CONVERSION_TIME_LIMIT = 15_000
const REDIRECTS = new Set([301, 302, 303, 307, 308])
const TEXT = /^text\/|[/+](json|xml|javascript|yaml)$/
const HEADERS = { accept: 'text/html, text/markdown, text/plain, */*;q=0.5' }
const UNREADABLE = ['svg', 'iframe', 'template', 'img[src^="data:"]']

function toMarkdown(html: string, url: URL): string {
  const convert = () =>
    htmlToMarkdown(html, { origin: url.href, plugins: { filter: { exclude: UNREADABLE } } })
  // Only for its time limit, which can end code that never yields.
  return runInNewContext('convert()', { convert }, { timeout: CONVERSION_TIME_LIMIT }) as string
}

async function readPage(response: IncomingMessage, url: URL): Promise<string> {
  const { statusCode = 0, statusMessage, headers } = response
  if (statusCode >= 300) throw new Error(`${url.href} answered ${statusCode} ${statusMessage}.`)
  const { essence, params } = new MIMEType(headers['content-type'] || 'text/html')
  if (!TEXT.test(essence)) throw new Error(`${url.href} is ${essence}, which is not a page or text.`)
  const isHtml = essence.includes('html')
  const bytes = await readBody(response)
  const encoding = sniffEncoding(bytes, {
    xml: !isHtml,
    transportLayerEncodingLabel: params.get('charset') ?? undefined,
    defaultEncoding: 'utf-8',
  })
  const text = new TextDecoder(encoding).decode(bytes)
  return isHtml ? toMarkdown(text, url) : text
}

/** The page as Markdown, or other text as it is, and the address at which it was found. */
export function fetchPage(address: string, stop: AbortSignal, guard?: Guard) {
  return inTime(stop, async (signal) => {
    let url = new URL(address)
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const response = await send(url, { signal, guard, headers: HEADERS })
      try {
        const { location } = response.headers
        if (!location || !REDIRECTS.has(response.statusCode ?? 0)) {
          return { url: url.href, text: await readPage(response, url) }
        }
        // Node reads a header's bytes as Latin-1.
        url = new URL(Buffer.from(location, 'latin1').toString(), url)
      } finally {
        response.destroy()
      }
    }
    throw new Error(`${address} redirects more than ${MOST_REDIRECTS} times.`)
  })
}
