import { ProblemError, toProblem } from '@shared/problem'
import type { Provider } from '@shared/provider'
import { apiBaseUrl } from '@shared/request-url'
import { isWorthMasking, MASK } from '../config/mask'

export interface ModelPorts {
  fetch: typeof fetch
  /** For a request that may run a tool: it is never sent again when a kept connection turns out closed. */
  fetchOnce?: typeof fetch
  /** Fills in `${env:NAME}` and `${secret:id}`, or throws a `ProblemError`. */
  expand(text: string): Promise<string>
  /** Hears the secrets of each provider that is used, so that they can be masked everywhere. */
  onKeys?(...keys: string[]): void
}

/** A provider with its variables and secrets filled in. */
export interface Endpoint {
  provider: Provider
  baseUrl: string
  keys: string[]
  headers: Record<string, string>
  /** Hides this endpoint's secrets in text that is shown or stored. */
  mask(text: string): string
}

const secretName = /key|token|secret|auth|cookie|sig|password/i

export function maskKey(key: string): string {
  return key.length >= 20 ? MASK + key.slice(-4) : MASK
}

export async function resolveEndpoint(provider: Provider, ports: ModelPorts): Promise<Endpoint> {
  async function expand(text: string) {
    try {
      return (await ports.expand(text)).trim()
    } catch (error) {
      throw toProblem(error).code === 'secret-missing' ? new ProblemError({ code: 'key-forgotten' }) : error
    }
  }
  const typed = await expand(provider.baseUrl)
  const address = apiBaseUrl(provider.api, typed)
  if (!address)
    throw new ProblemError({
      code: 'address-invalid',
      values: { url: provider.baseUrl.replace(/[^/]*@/, `${MASK}@`) },
    })

  const keys = (await Promise.all([provider.apiKey ?? []].flat().map(expand)))
    .map((key) => key.replace(/^Bearer +/, ''))
    .filter(Boolean)
  const headers = await Promise.all(
    Object.entries(provider.headers ?? {}).map(
      async ([name, value]) => [name.trim(), await expand(value)] as const,
    ),
  )
  for (const [header, value] of [...keys.map((key) => ['Authorization', key] as const), ...headers]) {
    // The platform's own complaint would quote the secret.
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(header) || /[^\t -~]/.test(value))
      throw new ProblemError({ code: 'header-invalid', values: { header } })
  }

  const named = [...headers, ...address.searchParams].filter(([name]) => secretName.test(name))
  const references = [
    provider.baseUrl.match(/\$\{secret:[^}]*\}/g) ?? [],
    ...Object.values(provider.headers ?? {}).map((value) => value.match(/\$\{[^}]*\}/g) ?? []),
  ]
  const referenced = await Promise.all(references.flat().map(expand))
  const secrets = [...keys, ...referenced, ...named.map(([, value]) => value.replace(/^(Bearer|Basic) /, ''))]
    .filter(isWorthMasking)
    .flatMap((secret) => [secret, encodeURIComponent(secret)])
    .toSorted((first, second) => second.length - first.length)
  ports.onKeys?.(...secrets)
  return {
    provider: { ...provider, baseUrl: typed },
    baseUrl: address.href,
    keys,
    headers: Object.fromEntries(headers),
    mask: (text) =>
      secrets.reduce((masked, secret) => masked.replaceAll(secret, () => maskKey(secret)), text),
  }
}
