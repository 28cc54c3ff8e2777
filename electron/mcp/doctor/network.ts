import type { Problem, ProblemCode } from '@shared/problem'
import { describeError } from '../../plumbing/describe-error'

/** Chromium's names and Node's. Order matters: a failed proxy is also a refused connection. */
const SIGNS: [ProblemCode, RegExp][] = [
  ['server-proxy', /ERR_\w*(PROXY|PROXIES|TUNNEL|SOCKS|PAC_)|Proxy response/],
  ['server-not-https', /ERR_SSL_(PROTOCOL_ERROR|WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG)/],
  ['server-certificate', /CERT|ERR_SSL_|ERR_TLS_|UNABLE_TO_VERIFY/],
  ['server-connection-refused', /CONNECTION_REFUSED|ECONNREFUSED/],
  ['server-host-unknown', /NAME_NOT_RESOLVED|NAME_RESOLUTION_FAILED|ENOTFOUND|EAI_AGAIN/],
  [
    'server-connection-lost',
    /ERR_(EMPTY_RESPONSE|CONNECTION_(RESET|CLOSED|ABORTED))|ECONNRESET|UND_ERR_SOCKET/,
  ],
  ['server-port-blocked', /ERR_UNSAFE_PORT|bad port/],
  ['server-not-mcp', /ERR_INVALID_HTTP_RESPONSE|HPE_INVALID|does not match the HTTP\/1.1 protocol/],
]

/** Names the cause of a `fetch` that got no response. */
export function networkProblem(error: unknown, url: URL): Problem {
  const detail = describeError(error)
  const code = SIGNS.find(([, sign]) => sign.test(detail))?.[0] ?? 'server-unreachable'
  return { code, values: { host: url.host }, detail }
}

const OUTAGES = new Set<ProblemCode>([
  'server-connection-refused',
  'server-connection-lost',
  'server-host-unknown',
  'server-unreachable',
  'server-proxy',
])

export type Occasion = 'message' | 'waking'

/** A message waits for the attempt, so it does not set off one that would probably time out again. */
export function isWorthRetrying({ code, detail = '' }: Problem, occasion: Occasion): boolean {
  return OUTAGES.has(code) && (occasion === 'waking' || !/TIME(D_?)?OUT/.test(detail))
}

const STATUSES: Record<number, ProblemCode> = {
  401: 'server-sign-in',
  403: 'server-forbidden',
  404: 'server-wrong-path',
  405: 'server-wrong-path',
  407: 'server-proxy',
}

export function statusProblem(status: number, url: URL, body?: string): Problem {
  return {
    code: STATUSES[status] ?? 'server-http-error',
    values: { status, host: url.host },
    detail: body || undefined,
  }
}
