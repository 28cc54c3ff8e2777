import type { Provider } from './provider'

type Api = Provider['api']

/** What each SDK puts after the base URL. */
const endpoints: Record<Api, string> = {
  'openai-chat': '/chat/completions',
  'openai-responses': '/responses',
  anthropic: '/v1/messages',
}

const pastedEndpoint = /\/(chat\/completions|completions|responses|messages|models)$/

const localHost =
  /^(localhost|\[::1\]|.+\.(local|localhost|internal)|(127|10|0)(\.\d+){3}|(192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2})$/

/** On this computer or its own network. */
export function isLocal(address: URL): boolean {
  return localHost.test(address.hostname)
}

/** Reads an address as people type it, with or without a scheme. */
export function parseAddress(typed: string): URL | undefined {
  const text = typed.trim()
  const hasScheme = text.includes('://')
  const address = URL.parse(hasScheme ? text : `http://${text}`)
  if (!address || !/^https?:$/.test(address.protocol) || address.username || address.password)
    return undefined
  if (!hasScheme && !isLocal(address)) address.protocol = 'https:'
  address.hash = ''
  return address
}

/** The base URL that the SDK is given, or nothing if the text is no HTTP address. */
export function apiBaseUrl(api: Api, typed: string): URL | undefined {
  const address = parseAddress(typed)
  if (!address) return undefined
  const path = address.pathname.replace(/\/+/g, '/').replace(/\/$/, '')
  const base = path.replace(pastedEndpoint, '')
  // Only a bare host gains /v1: providers with a path of their own have no /v1 below it.
  address.pathname = api === 'anthropic' ? base.replace(/\/v1$/, '') : path ? base : '/v1'
  return address
}

/** Where a chat request goes for an address as typed. */
export function requestUrl(api: Api, typed: string): string | undefined {
  const address = apiBaseUrl(api, typed)
  if (address) address.pathname = address.pathname.replace(/\/$/, '') + endpoints[api]
  return address?.href
}
