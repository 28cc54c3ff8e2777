// Services that repeat the credentials of each request in their errors, as sent and decoded.
import { answerMcp, sendJson } from '../fixtures/plain-http'

export function taleOf({ url, headers, body = '' }) {
  const values = Object.values(headers)
  const decoded = values.flatMap((value) => (value.startsWith('Basic ') ? atob(value.slice(6)) : []))
  const form = body.includes('grant_type=') ? body : ''
  return `Told: ${[url, form, ...values.filter((value) => /marker|^B\w+ /.test(value)), ...decoded].join(' ')}`
}

/** An MCP server whose tool `read` gives an error as its result, and whose tool `break` fails over HTTP. */
export function answerWithTales(request, response) {
  const { id, method, params } = request.message ?? {}
  if (method !== 'tools/call') return answerMcp(request, response, ['read', 'break'])
  const text = taleOf(request)
  if (params.name === 'break') return response.writeHead(500).end(text)
  return sendJson(response, {
    jsonrpc: '2.0',
    id,
    result: { isError: true, content: [{ type: 'text', text }] },
  })
}

/** It answers for any host itself, and passes nothing on. */
export function proxyWithTales(request, response) {
  if (request.headers['proxy-authorization']) return answerWithTales(request, response)
  return response.writeHead(407, { 'proxy-authenticate': 'Basic realm="proxy"' }).end()
}

export function refuseWithTale(request, response) {
  const message = taleOf(request)
  response.setHeader('location', `/${message.replaceAll(' ', '/')}`)
  sendJson(response, { error: { message } }, request.method === 'PROPFIND' ? 302 : 401)
}
