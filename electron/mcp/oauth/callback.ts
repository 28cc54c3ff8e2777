import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { ProblemError } from '@shared/problem'
import { fill, type Language } from '@shared/text/phrase'
import { signInText } from '@shared/text/sign-in'

const PATH = '/callback'

type Page = 'pageDone' | 'pageFailed' | 'pageUnknown'

/** Holds only our own words: nothing that came in the request is shown. */
function sendPage(response: ServerResponse, page: Page, language: Language): void {
  response.writeHead(page === 'pageDone' ? 200 : 400, {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'",
    'cache-control': 'no-store',
    'referrer-policy': 'no-referrer',
    connection: 'close',
  })
  response.end(`<!doctype html>
<html lang="${language}">
<meta name="color-scheme" content="light dark">
<title>Parley</title>
<body style="font: 16px system-ui, sans-serif; margin: 30vh 2em 0; text-align: center">
<p>${fill(signInText[page], language)}</p>
`)
}

/** Listens on loopback for the browser's return from one sign-in. */
export async function listenForCallback(port: number | undefined, language: () => Language) {
  const state = randomUUID()
  const arrived = Promise.withResolvers<URLSearchParams>()
  let browser: ServerResponse | undefined
  const server = createServer((request, response) => {
    const url = URL.parse(request.url ?? '', 'http://127.0.0.1')
    // Any page can call this port, so a stranger neither ends the sign-in nor spoils it.
    if (browser || url?.pathname !== PATH || url.searchParams.get('state') !== state) {
      return sendPage(response, 'pageUnknown', language())
    }
    browser = response
    arrived.resolve(url.searchParams)
  }).unref()
  await once(server.listen(port ?? 0, '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw new ProblemError({ code: 'sign-in-port-taken', values: { port: port ?? 0 }, detail: String(error) })
  })
  return {
    state,
    redirectUri: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`,
    arrived: arrived.promise,
    /** The browser is kept waiting until now, so that its page tells the truth. */
    close(succeeded: boolean): void {
      server.close()
      if (!browser || browser.closed) return server.closeAllConnections()
      browser.once('close', () => server.closeAllConnections())
      sendPage(browser, succeeded ? 'pageDone' : 'pageFailed', language())
    },
  }
}
