import type { OAuthSettings } from '@shared/server-entry'
import { fold } from './dialects'
import { isBlank } from './entry-fields'
import type { Source } from './syntax/source'
import { membersOf, textOf, type Member } from './syntax/tree'

interface Setting<Value> {
  /** Besides the setting's own name. */
  spellings?: string[]
  example: string
  /** Nothing, for a text that will not do. */
  read(text: string): Value | undefined
}

const anyText = { example: '"text"', read: (text: string) => text }

const settings: { [Name in keyof OAuthSettings]-?: Setting<OAuthSettings[Name]> } = {
  clientId: anyText,
  clientSecret: anyText,
  privateKey: anyText,
  signingAlgorithm: anyText,
  clientMetadataUrl: anyText,
  scopes: {
    spellings: ['scope'],
    example: '["read", "write"]',
    read: (text) => text.match(/[^\s,]+/g) ?? [],
  },
  grantType: {
    example: '"authorization_code" / "client_credentials"',
    read: (text) =>
      (['authorization_code', 'client_credentials'] as const).find((grant) => fold(grant) === fold(text)),
  },
  callbackPort: {
    example: '1 - 65535',
    read: (text) => (/^[1-9]\d*$/.test(text) && Number(text) <= 65_535 ? Number(text) : undefined),
  },
}

/** The setting that a key inside `oauth` stands for, if any. */
export const oauthSettingOf = (key: string) =>
  Object.entries<Setting<unknown>>(settings).find(([name, { spellings = [] }]) =>
    [name, ...spellings].some((spelling) => fold(spelling) === fold(key)),
  )

/** Reads `oauth`, or Cursor's `auth`, of the entry called `name`. */
export function readOAuth(
  source: Source,
  name: string,
  member: Member | undefined,
): OAuthSettings | undefined {
  const unused = ({ key, keySpan }: Member) => source.note(keySpan, 'key-unused', { name, key })
  // Parley offers sign-in when a server asks for it, so a switch has nothing to turn on or off.
  if (member && member.value.kind !== 'object') unused(member)
  const found: Record<string, unknown> = {}
  for (const inner of membersOf(member?.value).filter(({ value }) => !isBlank(value))) {
    const { key, keySpan, value } = inner
    const [field, setting] = oauthSettingOf(key) ?? []
    if (!field || !setting) {
      unused(inner)
      continue
    }
    const texts =
      field === 'scopes' && value.kind === 'array'
        ? value.items.map((item) => textOf(item.value))
        : [textOf(value)]
    found[field] = texts.includes(undefined) ? undefined : setting.read(texts.join(' ').trim())
    if (found[field] === undefined)
      throw source.error(keySpan, 'entry-bad-value', { name, key, example: setting.example })
  }
  return Object.keys(found).length > 0 ? found : undefined
}
