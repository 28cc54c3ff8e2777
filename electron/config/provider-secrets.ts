import { isSecretName } from '@shared/entry-texts'
import { ProblemError } from '@shared/problem'
import type { Provider, ProviderDraft } from '@shared/provider'
import type { ProviderView } from '@shared/settings'
import { secretIds } from './secrets'

/** Names where a value is, and so is no secret itself. A fallback after `:-` could be one. */
const POINTER = /^(\w+ )?\$\{((env:)?\w+|file:[^{}]+)\}$/

export const keysOf = (provider?: Provider) => [provider?.apiKey ?? []].flat().filter(Boolean)

const isSecretKey = (key: string) => !POINTER.test(key)

const isSecretHeader = (name: string, value: string) =>
  isSecretKey(value) && (isSecretName(name) || /^(Bearer|Basic) /.test(value) || secretIds(value).length > 0)

export function toProviderView(id: string, provider: Provider): ProviderView {
  const { apiKey: _, headers = {}, ...rest } = provider
  return {
    ...rest,
    id,
    keys: keysOf(provider).map((key, kept) => (isSecretKey(key) ? { kept } : key)),
    headers: Object.entries(headers).map(([name, value]) => ({
      name,
      value: isSecretHeader(name, value) ? { kept: name } : value,
    })),
  }
}

/** Fills in the values kept from `saved`, and passes each secret that was typed through `protect`. */
export async function fromDraft(
  { savedId: _, keys, headers, ...rest }: ProviderDraft,
  saved: Provider | undefined,
  protect: (secret: string) => string | Promise<string> = (secret) => secret,
): Promise<Provider> {
  async function write(text: string, isSecret: boolean) {
    // What a secret holds is never expanded, so a text with a variable has to stay as typed.
    return isSecret && !/\$\{.+\}/.test(text) ? protect(text) : text
  }
  function keep(value: string | undefined) {
    if (value === undefined) throw new ProblemError({ code: 'key-forgotten' })
    return value
  }

  const apiKey: string[] = []
  for (const key of keys) {
    if (typeof key !== 'string') apiKey.push(keep(keysOf(saved)[key.kept]))
    else if (key.trim()) apiKey.push(await write(key.trim(), true))
  }
  const written = new Map<string, string>()
  for (const { name, value } of headers.filter((header) => header.name.trim())) {
    written.set(
      name.trim(),
      typeof value === 'string'
        ? await write(value.trim(), Boolean(value.trim()) && isSecretHeader(name, value.trim()))
        : keep(saved?.headers?.[value.kept]),
    )
  }
  return {
    ...rest,
    baseUrl: rest.baseUrl.trim(),
    apiKey: apiKey.length > 1 ? apiKey : apiKey[0],
    headers: written.size ? Object.fromEntries(written) : undefined,
  }
}
