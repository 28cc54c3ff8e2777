import type { ProblemCode } from '@shared/problem'
import { describeError } from '../plumbing/describe-error'
import { isFields, parseJson } from '../plumbing/json'

/** Why one exchange failed. It becomes a `Problem` once its address is added and keys are masked. */
export class Failure extends Error {
  readonly code: ProblemCode
  /** Milliseconds that the provider asked us to wait. */
  readonly retryAfter?: number

  constructor(code: ProblemCode, detail = '', retryAfter?: number) {
    super(detail)
    this.code = code
    this.retryAfter = retryAfter
  }
}

/** Providers disagree about statuses, so their words are read first. The first match wins. */
const wordings: [ProblemCode, RegExp][] = [
  [
    'provider-run-unavailable',
    /organization_mcp_servers_disabled|mcp_servers: Extra inputs|['"]mcp\\?['"].{0,40}(not supported|Supported values)/i,
  ],
  // These quote the server, whose 401 or 429 is not the provider's.
  ['provider-run-failed', /(tool list from|communicating with) MCP server|mcp_server_name_invalid/i],
  [
    'context-overflow',
    /context_length_exceeded|exceeds the context window|maximum context length|prompt is too long|Range of input length|Prompt exceeds max length|"code": ?"?1261\b|max_seq_len|input token count.{0,40}exceeds|exceeded model token limit|exceeds the available context size|greater than the context length/i,
  ],
  [
    'too-many-tools',
    /tools.{0,20}array too long|too many (tools|functions)|maximum number of (tools|functions)/i,
  ],
  // Gemini words its per-minute limit as a quota too.
  ['rate-limited', /PerMinute/],
  [
    'quota-exhausted',
    /insufficient[_ ](\w+[_ ])?(quota|balance|credits)|exceeded[_ ](your[_ ])?current[_ ]quota|balance is (too low|insufficient)|Arrearage|AccountOverdue|account_overdue|余额不足|欠费/i,
  ],
  [
    'key-rejected',
    /invalid[_ ](x-)?api[_ -]?key|incorrect api key|api key not valid|API_KEY_INVALID|pass a valid API key|authentication_error/i,
  ],
  [
    'tools-unsupported',
    /not support (tools|function call)|enable-auto-tool-choice|tools param requires --jinja|support tool use|function call(ing)? is not supported/i,
  ],
  [
    'images-unsupported',
    /unknown variant .image_url|image_url is only supported|image input is not supported|not support (image|vision|multimodal)|support image input|not a (multimodal|VLM)/i,
  ],
  [
    'model-unknown',
    /model_not_found|DeploymentNotFound|InvalidEndpointOrModel|\bmodels?\b.{0,100}(not found|not exist)|(invalid|unknown|no such|not a valid|not found the) model|not_found_error.{0,20}model:|模型不存在/i,
  ],
  ['content-filtered', /content_filter|data_inspection_failed|Content Exists Risk/i],
  ['address-wrong', /Unexpected endpoint/i],
  ['rate-limited', /rate[_ ]limit/i],
]

const statuses: Record<number, ProblemCode> = {
  401: 'key-rejected',
  402: 'quota-exhausted',
  403: 'access-denied',
  404: 'address-wrong',
  405: 'address-wrong',
  407: 'provider-proxy',
  408: 'provider-failed',
  409: 'provider-failed',
  413: 'context-overflow',
  429: 'rate-limited',
}

const isHtml = (body: string) => body.trimStart().startsWith('<')

/** The sentence inside any provider's error body. */
function messageOf(value: unknown): string | undefined {
  if (Array.isArray(value)) return messageOf(value[0])
  if (typeof value === 'string') return value
  if (!isFields(value)) return undefined
  const nested =
    isFields(value.metadata) && typeof value.metadata.raw === 'string' ? value.metadata.raw : undefined
  const own = messageOf(value.error || value.message || value.detail)
  return nested ? `${own}: ${messageOf(parseJson(nested)) ?? nested}` : own
}

function detailOf(body: string): string {
  return isHtml(body) ? (/<title>([^<]*)/i.exec(body)?.[1] ?? body) : (messageOf(parseJson(body)) ?? body)
}

function retryAfterOf(headers: Headers): number | undefined {
  const header = headers.get('retry-after') ?? ''
  const readings = [
    Number.parseFloat(headers.get('retry-after-ms') ?? ''),
    Number(header || Number.NaN) * 1000,
    Date.parse(header) - Date.now(),
  ]
  const delay = readings.find(Number.isFinite)
  return delay === undefined ? undefined : Math.max(0, delay)
}

const codeInWords = (body: string) =>
  isHtml(body) ? undefined : wordings.find(([, words]) => words.test(body))?.[0]

/** An error body, from a failed response or, without one, from inside a stream. */
export function refusal(body: string, response?: Response): Failure {
  if (!response)
    return new Failure(
      codeInWords(body) ?? (/invalid_request|BadRequest/.test(body) ? 'request-refused' : 'provider-failed'),
      detailOf(body),
    )
  const { status, headers } = response
  // The app's fetch hands back a redirect to another origin, so that the key does not follow it.
  if (status < 400)
    return new Failure('address-wrong', `HTTP ${status}, Location: ${headers.get('location')}`)
  const code =
    codeInWords(body) ?? statuses[status] ?? (status >= 500 ? 'provider-failed' : 'request-refused')
  return new Failure(
    code,
    `HTTP ${status}: ${detailOf(body).trim() || response.statusText}`,
    retryAfterOf(headers),
  )
}

/** What a successful response holds in place of what was asked for. Nothing, if it only began like a stream. */
export function unexpectedBody(body: string): Failure | undefined {
  if (isHtml(body)) return new Failure('answer-is-html', detailOf(body))
  if (/^\s*[[{]/.test(body)) {
    const isError = messageOf(parseJson(body)) !== undefined
    return new Failure((isError && codeInWords(body)) || 'answer-is-json', detailOf(body))
  }
  return /^\s*($|:|data:|event:)/.test(body) ? undefined : new Failure('stream-malformed', body)
}

/** Chromium's `net::ERR_*` names, then Node's codes. */
const networkErrors: [ProblemCode, RegExp][] = [
  ['provider-proxy', /ERR_(PROXY|TUNNEL|SOCKS|MANDATORY_PROXY)/],
  ['provider-not-listening', /ERR_CONNECTION_REFUSED|ECONNREFUSED/],
  ['provider-host-unknown', /ERR_NAME_|ENOTFOUND|EAI_AGAIN/],
  ['provider-certificate', /ERR_(CERT|SSL|TLS)_|CERT_|_CERT\b|UNABLE_TO_VERIFY/],
  ['address-wrong', /ERR_UNSAFE_PORT|bad port/],
]

export function networkFailure(error: unknown): Failure {
  const detail = describeError(error)
  return new Failure(
    networkErrors.find(([, words]) => words.test(detail))?.[0] ?? 'provider-unreachable',
    detail,
  )
}
