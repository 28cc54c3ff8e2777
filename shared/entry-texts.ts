import type { EntryPlace } from './config'
import type { OAuthSettings, ServerEntry } from './server-entry'

type Change = (text: string, place: EntryPlace) => string

function mapOAuth(settings: OAuthSettings, change: Change): OAuthSettings {
  const copy = { ...settings }
  for (const key of ['clientId', 'clientSecret', 'privateKey', 'clientMetadataUrl'] as const) {
    if (copy[key]) copy[key] = change(copy[key], { field: 'oauth', key })
  }
  return copy
}

/** A copy of the entry with `change` applied to each text that can hold a variable, a placeholder or a secret. */
export function mapTexts(entry: ServerEntry, change: Change): ServerEntry {
  const mapRecord = (record: Record<string, string>, field: 'env' | 'headers') =>
    Object.fromEntries(Object.entries(record).map(([key, text]) => [key, change(text, { field, key })]))

  if (entry.transport !== 'stdio') {
    return {
      ...entry,
      url: change(entry.url, { field: 'url' }),
      ...(entry.headers && { headers: mapRecord(entry.headers, 'headers') }),
      ...(entry.oauth && { oauth: mapOAuth(entry.oauth, change) }),
    }
  }
  return {
    ...entry,
    command: change(entry.command, { field: 'command' }),
    ...(entry.args && {
      args: entry.args.map((text, index) => change(text, { field: 'args', key: `${index}` })),
    }),
    ...(entry.env && { env: mapRecord(entry.env, 'env') }),
    ...(entry.cwd && { cwd: change(entry.cwd, { field: 'cwd' }) }),
    ...(entry.envFile && { envFile: change(entry.envFile, { field: 'envFile' }) }),
  }
}

/** The texts in the order in which `mapTexts` visits them. */
export function listTexts(entry: ServerEntry): (EntryPlace & { text: string })[] {
  const texts: (EntryPlace & { text: string })[] = []
  mapTexts(entry, (text, place) => {
    texts.push({ ...place, text })
    return text
  })
  return texts
}

const NAMED_ARGUMENT = /^(?:--(?:header|env)=)?-{0,2}([\w.-]+)(?:=|:(?!\/\/|\\) ?)/
const SCHEME = /^(?:Bearer|Basic|Token) /i

function argumentLabel(text: string, previous = ''): { label: string; start: number } {
  const flag = text.startsWith('-') ? undefined : /^--?([\w.-]+)$/.exec(previous)?.[1]
  // After `--token`, a colon or an equals sign is part of the value.
  const own = flag && isSecretName(flag) ? null : NAMED_ARGUMENT.exec(text)
  return { label: own?.[1] ?? flag ?? '', start: own?.[0].length ?? 0 }
}

/** A text, the variable, header or flag that it goes by, and where its value starts: after `--flag=` or `Bearer`. */
export interface LabelledText {
  text: string
  label: string
  start: number
}

export function labelText(entry: ServerEntry, text: string, { field, key = '' }: EntryPlace): LabelledText {
  const { label, start } =
    field === 'args' && entry.transport === 'stdio'
      ? argumentLabel(text, entry.args?.[Number(key) - 1])
      : { label: key, start: 0 }
  return { text, label, start: start + (SCHEME.exec(text.slice(start))?.[0].length ?? 0) }
}

const SECRET_WORD =
  /(?:^|_)(?:\w*(?:api|access|secret|private|app)key|key|\w*token|\w*secret|\w*password|passwd|pass|passphrase|pwd|pat|ak|sk|auth|authorization|bearer|credentials?|cookie|signature|sig|dsn)(?:_|$)|密钥|密码|令牌|秘钥/
const ABOUT_A_SECRET =
  /_(?:path|file|dir|url|uri|endpoint|host|port|type|mode|method|name|header|limit|ttl|timeout|enabled|prefix|env|var|user|username|provider)$|^(?:no|max|use|skip|disable|enable)_/

export function isSecretName(name: string): boolean {
  const words = name
    .slice(-80)
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[-. ]/g, '_')
  return SECRET_WORD.test(words) && !ABOUT_A_SECRET.test(words)
}
