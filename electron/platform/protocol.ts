import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { app, protocol } from 'electron'
import { APP_SCHEME } from '@shared/mcp-app'
import { giveWay } from '../pace'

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
function inPieces(bytes: Buffer): ReadableStream<Uint8Array> {
  let at = 0
  return new ReadableStream({
    async pull(stream) {
      if (at >= bytes.length) return stream.close()
      if (at) await giveWay()
      stream.enqueue(bytes.subarray(at, (at += PIECE_BYTES)))
    },
  })
}

function respond(
  body: Buffer<ArrayBuffer> | ReadableStream | string,
  type: string,
  policy: string,
): Response {
  const headers = {
    'content-type': type,
    'content-security-policy': policy,
    'x-content-type-options': 'nosniff',
    'x-dns-prefetch-control': 'off',
  }
  return new Response(body, { headers })
}

export function serveApp(folder: string, readBlob: (id: string) => Promise<Buffer<ArrayBuffer>>) {
  async function serve({ host, pathname, searchParams }: URL): Promise<Response> {
    if (host !== 'app') throw new Error('Unknown host')
    if (pathname.startsWith('/blobs/')) {
      // A server chose this content, so it is never served as anything that could run.
      const type =
        /^(image|audio)\/[\w.+-]+/.exec(searchParams.get('type') ?? '')?.[0] ?? 'text/plain; charset=utf-8'
      const bytes = await readBlob(pathname.slice('/blobs/'.length))
      return respond(inPieces(bytes), type, "default-src 'none'; sandbox")
    }
    // The URL parser has resolved every dot segment, and escapes stay escaped, so this stays in the folder.
    const type = fileTypes[extname(pathname)] ?? 'application/octet-stream'
    return respond(await readFile(join(folder, pathname)), type, POLICY)
  }

  protocol.handle('parley', ({ url }) => serve(new URL(url)).catch(() => new Response(null, { status: 404 })))
}

/** Serves the pages of MCP Apps, each under its own policy, and nothing else at their origins. */
export function serveViews(pageAt: (url: string) => Promise<{ html: string; policy: string } | undefined>) {
  protocol.handle(APP_SCHEME, async ({ url }) => {
    const page = await pageAt(url)
    return page ? respond(page.html, 'text/html; charset=utf-8', page.policy) : Response.error()
  })
}
