import type { EntryPlace } from './config'
import type { ServerEntry } from './server-entry'

type Change = (text: string, place: EntryPlace) => string

/** A copy of the entry with `change` applied to each text that can hold a variable, a placeholder or a secret. */
export function mapTexts(entry: ServerEntry, change: Change): ServerEntry {
  const mapRecord = (record: Record<string, string>, field: 'env' | 'headers') =>
    Object.fromEntries(Object.entries(record).map(([key, text]) => [key, change(text, { field, key })]))

  if (entry.transport !== 'stdio') {
    return {
      ...entry,
      url: change(entry.url, { field: 'url' }),
      ...(entry.headers && { headers: mapRecord(entry.headers, 'headers') }),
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

/** The name that a text goes by: its variable, its header, or the flag that it is the value of. */
export function labelOf(entry: ServerEntry, { field, key = '' }: EntryPlace): string {
  if (field !== 'args' || entry.transport !== 'stdio') return key
  const own = /^-{0,2}([\w.-]+)(?:=|:(?!\/\/|\\))/.exec(entry.args?.[Number(key)] ?? '')
  if (own) return own[1] ?? ''
  if (entry.args?.[Number(key)]?.startsWith('-')) return ''
  return /^--?([\w.-]+)$/.exec(entry.args?.[Number(key) - 1] ?? '')?.[1] ?? ''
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
