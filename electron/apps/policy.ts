import { APP_LIMITS, APP_SANDBOX } from '@shared/mcp-app'
import { whyNotPublic } from '../approvals/public-address'
import { isFields, itemsOf } from '../plumbing/json'

/** No character here ends a source or a directive. A wildcard needs two labels after it. */
const SOURCE =
  /^(?:https?|wss?):\/\/(?:\*\.[a-z\d-]+\.)?[a-z\d-]+(?:\.[a-z\d-]+)*(?::\d{1,5})?(?:\/[\w.~%@/-]*)?$/i
const LONGEST_SOURCE = 300

export interface Neighbours {
  /** The app's server runs on this computer or its network, and so can reach private addresses itself. */
  isLocal: boolean
  /** The addresses of the other MCP servers. */
  others: URL[]
}

export const isPrivate = ({ host }: URL) => Boolean(whyNotPublic(new URL(`https://${host}`)))

/** A policy that names port 80 also allows 443. */
const portOf = ({ port }: URL) => (port === '80' || port === '443' ? '' : port)

function sourceOf(declared: unknown, { isLocal, others }: Neighbours): string | undefined {
  if (typeof declared !== 'string' || declared.length > LONGEST_SOURCE) return undefined
  // Without a scheme, a source would take that of the app's own page.
  const source = declared.includes('://') ? declared : `https://${declared}`
  const url = SOURCE.test(source) && URL.parse(source.replace('*.', ''))
  if (!url || (isPrivate(url) && !isLocal)) return undefined
  const covers = (other: URL) =>
    other.hostname === url.hostname ||
    (source.includes('*') && other.hostname.endsWith(`.${url.hostname}`)) ||
    // One computer has many private names.
    (isPrivate(other) && isPrivate(url))
  return others.some((other) => portOf(other) === portOf(url) && covers(other)) ? undefined : source
}

/** The content security policy for what an app declared as `csp`, which may be anything at all. */
export function policyFor(csp: unknown, neighbours: Neighbours) {
  const [domains, refused] = [new Set<string>(), new Set<string>()]
  const given = (list: string) =>
    itemsOf(isFields(csp) && csp[list])
      .slice(0, APP_LIMITS.domains)
      .flatMap((declared) => {
        const source = sourceOf(declared, neighbours)
        if (source) domains.add(source)
        else
          refused.add(
            (typeof declared === 'string' ? declared : JSON.stringify(declared)).slice(0, LONGEST_SOURCE),
          )
        return source ?? []
      })
  const resources = given('resourceDomains')
  const embedded = ['data:', 'blob:', ...resources]
  const directives = {
    'default-src': [],
    'script-src': ["'unsafe-inline'", ...resources],
    'style-src': ["'unsafe-inline'", ...resources],
    'img-src': embedded,
    'media-src': embedded,
    'font-src': embedded,
    // A worker made from a blob keeps this policy.
    'worker-src': ['blob:'],
    'connect-src': given('connectDomains'),
    'frame-src': given('frameDomains'),
    'base-uri': given('baseUriDomains'),
    'form-action': [],
    sandbox: [APP_SANDBOX],
  }
  const policy = Object.entries(directives)
    .map(([name, sources]) => `${name} ${sources.join(' ') || "'none'"}`)
    .join('; ')
  return { policy, domains: [...domains], refusedDomains: [...refused] }
}
