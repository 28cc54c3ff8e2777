import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { Readable } from 'node:stream'
import { app, protocol, type ProtocolResponse } from 'electron'
import { APP_SCHEME } from '@shared/mcp-app'
import { giveWay } from '../plumbing/pace'

const ORIGIN = 'parley://app'
const PIECE_BYTES = 1024 * 1024

/** Set by `npm run dev`, and never believed in a packaged app. */
const devServer = app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL

export const appUrl = `${devServer ?? ORIGIN}/index.html`

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // The code editor and the maths renderer write style rules as they draw.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "media-src 'self' data:",
  "font-src 'self'",
  "connect-src 'self'",
  // This also decides where a frame may send itself.
  `frame-src ${APP_SCHEME}:`,
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const fileTypes: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
}

export function isAppUrl(url: string): boolean {
  return url.split('#', 1)[0] === appUrl
}

/** Must run before the app is ready. */
export function registerScheme() {
  const privileges = { standard: true, secure: true, supportFetchAPI: true, codeCache: true, stream: true }
  protocol.registerSchemesAsPrivileged([
    { scheme: 'parley', privileges },
    { scheme: APP_SCHEME, privileges: { standard: true, secure: true } },
  ])
}

/** A response copies its body on the main thread, so a large one is handed over a piece at a time. */
async function* inPieces(bytes: Buffer) {
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    if (at) await giveWay()
    yield bytes.subarray(at, at + PIECE_BYTES)
  }
}

const headersFor = (type: string, policy: string) => ({
  'content-type': type,
  'content-security-policy': policy,
  'x-content-type-options': 'nosniff',
  'x-dns-prefetch-control': 'off',
})

const respond = (bytes: Buffer, type: string, policy: string): ProtocolResponse => ({
  data: Readable.from(inPieces(bytes), { objectMode: false }),
  headers: headersFor(type, policy),
})

export function serveApp(folder: string, readBlob: (id: string) => Promise<Buffer<ArrayBuffer>>) {
  async function serve({ host, pathname, searchParams }: URL): Promise<ProtocolResponse> {
    if (host !== 'app') throw new Error('Unknown host')
    if (pathname.startsWith('/blobs/')) {
      // A server chose this content, so it is never served as anything that could run.
      const type =
        /^(image|audio)\/[\w.+-]+/.exec(searchParams.get('type') ?? '')?.[0] ?? 'text/plain; charset=utf-8'
      return respond(await readBlob(pathname.slice('/blobs/'.length)), type, "default-src 'none'; sandbox")
    }
    // The URL parser has resolved every dot segment, and escapes stay escaped, so this stays in the folder.
    const type = fileTypes[extname(pathname)] ?? 'application/octet-stream'
    return respond(await readFile(join(folder, pathname)), type, POLICY)
  }

  // `protocol.handle` would first load Node's whole HTTP client, which makes the launch a tenth longer.
  protocol.registerStreamProtocol('parley', ({ url }, answer) => {
    serve(new URL(url)).then(answer, () => answer({ statusCode: 404, data: Readable.from([]) }))
  })
}

/** Serves the pages of MCP Apps, each under its own policy, and nothing else at their origins. */
export function serveViews(pageAt: (url: string) => Promise<{ html: string; policy: string } | undefined>) {
  protocol.handle(APP_SCHEME, async ({ url }) => {
    const page = await pageAt(url)
    return page
      ? new Response(page.html, { headers: headersFor('text/html; charset=utf-8', page.policy) })
      : Response.error()
  })
}
