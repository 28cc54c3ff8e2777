import { headerProblem } from '@shared/headers'
import type { Problem } from '@shared/problem'
import type { OAuthSettings, RemoteEntry, ServerEntry } from '@shared/server-entry'
import type { serverFormText } from '@shared/text/server-form'
import { parseTypedNumber } from '@shared/typed-number'

export type Pair = [name: string, value: string]

/** What the form holds. It keeps the fields of both kinds, so that switching loses nothing. */
export interface Draft {
  name: string
  kind: 'local' | 'remote'
  command: string
  args: string[]
  env: Pair[]
  cwd: string
  envFile: string
  url: string
  transport: RemoteEntry['transport']
  headers: Pair[]
  clientId: string
  clientSecret: string
  scopes: string
  grantType: 'client_credentials' | ''
  callbackPort: string
  clientMetadataUrl: string
  startTimeout: string
  callTimeout: string
  protocol: NonNullable<ServerEntry['protocol']> | ''
}

export type Fault = Problem | { phrase: keyof typeof serverFormText; name?: string }

/** By field, or for a row by field and index, such as `env.0`. */
export type Faults = Map<string, Fault>

const MOST_SECONDS = 86_400

export function toDraft(name = '', entry?: ServerEntry): Draft {
  const local = entry?.transport === 'stdio' ? entry : undefined
  const remote = entry?.transport === 'stdio' ? undefined : entry
  const oauth = remote?.oauth ?? {}
  return {
    name,
    kind: remote ? 'remote' : 'local',
    command: local?.command ?? '',
    args: local?.args ?? [],
    env: Object.entries(local?.env ?? {}),
    cwd: local?.cwd ?? '',
    envFile: local?.envFile ?? '',
    url: remote?.url ?? '',
    transport: remote?.transport ?? 'auto',
    headers: Object.entries(remote?.headers ?? {}),
    clientId: oauth.clientId ?? '',
    clientSecret: oauth.clientSecret ?? '',
    scopes: oauth.scopes?.join(' ') ?? '',
    grantType: oauth.grantType === 'client_credentials' ? oauth.grantType : '',
    callbackPort: oauth.callbackPort?.toString() ?? '',
    clientMetadataUrl: oauth.clientMetadataUrl ?? '',
    startTimeout: entry?.startTimeout?.toString() ?? '',
    callTimeout: entry?.callTimeout?.toString() ?? '',
    protocol: entry?.protocol ?? '',
  }
}

/** Puts the words of a command line in their fields. Leading `NAME=value` words are variables. */
export function withWords(draft: Draft, words: string[]): Draft {
  const start = Math.max(
    0,
    words.findIndex((word) => !/^[A-Za-z_]\w*=/.test(word)),
  )
  const [command = '', ...args] = words.slice(start)
  const env = words.slice(0, start).map((word): Pair => {
    const at = word.indexOf('=')
    return [word.slice(0, at), word.slice(at + 1)]
  })
  return { ...draft, command, args: [...args, ...draft.args], env: [...draft.env, ...env] }
}

const pairRules = {
  env: {
    fold: (name: string) => name,
    check: (name: string): Fault | undefined =>
      /[=\p{C}]/u.test(name) ? { phrase: 'badVariable', name } : undefined,
  },
  headers: { fold: (name: string) => name.toLowerCase(), check: headerProblem },
}

function readPairs(draft: Draft, field: keyof typeof pairRules, faults: Faults) {
  const { fold, check } = pairRules[field]
  const pairs = new Map<string, Pair>()
  for (const [index, [typed, value]] of draft[field].entries()) {
    const name = typed.trim()
    if (!name && !value) continue
    const repeated = pairs.has(fold(name)) ? ({ phrase: 'repeated', name } as const) : undefined
    const fault = name ? (repeated ?? check(name, value)) : ({ phrase: 'unnamed' } as const)
    if (fault) faults.set(`${field}.${index}`, fault)
    pairs.set(fold(name), [name, value])
  }
  return Object.fromEntries(pairs.values())
}

function readSignIn(draft: Draft, faults: Faults, base?: ServerEntry): OAuthSettings | undefined {
  const kept = base?.transport === 'stdio' ? undefined : base?.oauth
  const text = (field: 'clientId' | 'clientSecret' | 'clientMetadataUrl') => draft[field].trim() || undefined
  const isClient = draft.grantType === 'client_credentials'
  const port = parseTypedNumber(draft.callbackPort)
  const isPort = port !== undefined && Number.isInteger(port) && port >= 1 && port <= 65_535
  if (draft.callbackPort.trim() && !isPort && !isClient) faults.set('callbackPort', { phrase: 'badPort' })
  if ((isClient || text('clientSecret')) && !text('clientId')) faults.set('clientId', { phrase: 'required' })
  if (isClient && !text('clientSecret') && !kept?.privateKey)
    faults.set('clientSecret', { phrase: 'required' })
  if (!isClient && !/^(?:$|https:\/\/[^/]+\/\S|\$?\{)/i.test(draft.clientMetadataUrl.trim()))
    faults.set('clientMetadataUrl', { phrase: 'badDocument' })
  const settings = {
    ...kept,
    clientId: text('clientId'),
    clientSecret: text('clientSecret'),
    scopes: draft.scopes.match(/[^\s,，、]+/g) ?? undefined,
    grantType: draft.grantType || undefined,
    callbackPort: isPort ? port : undefined,
    clientMetadataUrl: text('clientMetadataUrl'),
  }
  return Object.values(settings).some(Boolean) ? settings : undefined
}

/** The entry that a draft stands for. What the form does not show is taken from `base`. */
export function readDraft(draft: Draft, base?: ServerEntry): { entry: ServerEntry; faults: Faults } {
  const faults: Faults = new Map()
  function required(field: 'name' | 'command' | 'url') {
    if (!draft[field].trim()) faults.set(field, { phrase: 'required' })
    return draft[field].trim()
  }
  function seconds(field: 'startTimeout' | 'callTimeout') {
    if (!draft[field].trim()) return undefined
    const value = parseTypedNumber(draft[field])
    if (!value || value < 0 || value > MOST_SECONDS) faults.set(field, { phrase: 'badSeconds' })
    return value
  }

  required('name')
  const common = {
    ...base,
    enabled: base?.enabled ?? true,
    startTimeout: seconds('startTimeout'),
    callTimeout: seconds('callTimeout'),
    protocol: draft.protocol || undefined,
  }
  if (draft.kind === 'remote') {
    const url = required('url')
    // A variable may stand for the scheme too.
    if (url && !/^(?:https?:\/\/\S|\$?\{)/i.test(url)) faults.set('url', { phrase: 'badUrl' })
    return {
      faults,
      entry: {
        ...common,
        transport: draft.transport,
        url,
        headers: readPairs(draft, 'headers', faults),
        oauth: readSignIn(draft, faults, base),
      },
    }
  }
  // An empty row is a slip, unless the entry is known to take an empty argument.
  const takesEmpty = base?.transport === 'stdio' && base.args?.includes('')
  return {
    faults,
    entry: {
      ...common,
      transport: 'stdio',
      command: required('command'),
      args: draft.args.filter((text) => text || takesEmpty),
      env: readPairs(draft, 'env', faults),
      cwd: draft.cwd.trim() || undefined,
      envFile: draft.envFile.trim() || undefined,
    },
  }
}
