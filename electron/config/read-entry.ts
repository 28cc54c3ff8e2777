import type { ProblemCode } from '@shared/problem'
import type { LocalEntry, RemoteEntry, ServerEntry } from '@shared/server-entry'
import { approvalKeys, dialects, fold, transports, type Field } from './dialects'
import { isBlank, serverLikeness, sortFields } from './entry-fields'
import { createValueReader, type ValueReader } from './entry-values'
import type { Candidate } from './find-servers'
import { readOAuth } from './read-oauth'
import { splitWords } from './syntax/shell-words'
import type { Source } from './syntax/source'
import { withoutInvisible } from './syntax/strings'
import { membersOf, textOf, valueAt } from './syntax/tree'

const LOCAL_FIELDS: Field[] = ['command', 'args', 'env', 'envByName', 'envFile', 'cwd']
const REMOTE_FIELDS: Field[] = ['url', 'headers', 'headersByName', 'bearerByName', 'oauth']
const LONGEST_WAIT_SECONDS = 86_400

const reference = (name: string) => `\${env:${name}}`
const nonEmpty = <Value extends object>(value: Value) => (Object.keys(value).length > 0 ? value : undefined)

/** Leaves out what is undefined, so that equal entries compare equal. */
function compact<Value extends object>(value: Value): Value {
  for (const [key, item] of Object.entries(value)) if (item === undefined) Reflect.deleteProperty(value, key)
  return value
}

function readCommand(read: ValueReader): string[] {
  if (read.fields.command?.value.kind === 'array') return read.list('command')
  const command = withoutInvisible(read.text('command') ?? '').trim()
  // A path may hold spaces, and only the disk can tell where it ends.
  if (/^(?!["'“‘])(?:\S*$|[^\s\\/]*[\\/]|<[^<>]*>\S*$)/.test(command)) return [command]
  const words = splitWords(command)
  if (words.length > 1) read.note('command', 'repair-split')
  return words
}

function readLocal(read: ValueReader): Omit<LocalEntry, 'enabled'> {
  const [command, ...leading] = readCommand(read)
  if (!command) throw read.invalid('command', '"npx"')
  const passed = read.list('envByName').map((name) => [name, reference(name)] as const)
  return {
    transport: 'stdio',
    command,
    args: nonEmpty(leading.concat(read.list('args'))),
    env: nonEmpty(Object.fromEntries([...passed, ...read.pairs('env', '=')])),
    cwd: read.text('cwd'),
    envFile: read.text('envFile'),
  }
}

function readRemote(read: ValueReader, transport: RemoteEntry['transport']): Omit<RemoteEntry, 'enabled'> {
  const url = withoutInvisible(read.text('url') ?? '').trim()
  // A variable or a placeholder can stand for the whole address.
  if (!/^(?:https?:\/\/\S|[$<{%[]|your|[你您]的)/i.test(url))
    throw read.invalid('url', '"https://example.com/mcp"')
  const bearer = read.text('bearerByName')
  const headers = Object.fromEntries([
    ...read.pairs('headers', ':').map(([header, value]) => {
      // HTTP would carry a no-break space after `Bearer`, and the server would refuse the key.
      if (value.includes('\u00a0')) read.note('headers', 'repair-invisible')
      return [header, value.replaceAll('\u00a0', ' ')] as const
    }),
    ...read.pairs('headersByName', ':').map(([header, name]) => [header, reference(name)] as const),
    ...(bearer ? [['Authorization', `Bearer ${reference(bearer)}`] as const] : []),
  ])
  return { transport, url, headers: nonEmpty(headers) }
}

function readTimeouts(read: ValueReader, { host }: Candidate) {
  const seconds = (text: string | undefined, perSecond = 1) => {
    const value = Number(text) / perSecond
    return value > 0 ? Math.min(value, LONGEST_WAIT_SECONDS) : undefined
  }
  const stated = (field: Field, perSecond?: number) => {
    const value = seconds(textOf(read.fields[field]?.value), perSecond)
    if (value === undefined) read.note(field, 'key-unused')
    return value
  }
  const general = read.fields.timeout?.value
  const limits = {
    startTimeout: seconds(textOf(valueAt(general, 'startup')), 1000),
    callTimeout: seconds(textOf(valueAt(general, 'execution')), 1000),
  }
  if (general && general.kind !== 'object') {
    const known = host && dialects[host]?.timeout
    const value = stated('timeout', known?.perSecond ?? (Number(textOf(general)) >= 1000 ? 1000 : 1))
    limits[known?.limits ?? 'callTimeout'] = value
    if (value && !known) read.note('timeout', 'repair-timeout', { seconds: value })
  }
  return {
    startTimeout: stated('startTimeout') ?? stated('startTimeoutMs', 1000) ?? limits.startTimeout,
    callTimeout: stated('callTimeout') ?? limits.callTimeout,
  }
}

function readTransport(read: ValueReader, source: Source, { name = '', node, span, host }: Candidate) {
  const fail = (code: ProblemCode, values = {}) => source.error(span, code, { name, ...values })
  const { command, url } = read.fields
  const type = read.text('type')
  const stated = type === undefined ? undefined : transports.get(fold(withoutInvisible(type)))
  if (type && !stated) throw fail('entry-unsupported', { type })
  if (stated === 'host-only') throw fail('entry-host-only')
  if (!command && !url) {
    const isExtension = textOf(valueAt(node, 'source')) === 'extension' || valueAt(node, 'settings')
    throw fail(isExtension || (host === 'zed' && !read.fields.args) ? 'entry-host-only' : 'entry-empty')
  }
  if (command && url && !stated) throw fail('entry-command-and-url')
  const transport = stated ?? (command ? 'stdio' : 'auto')
  const key = transport === 'stdio' ? 'command' : 'url'
  if (!read.fields[key]) throw fail('entry-missing-key', { type, key })
  if (transport === 'stdio') return transport
  const scheme = /^(wss?|unix|pipe):\/\//i.exec(read.text('url') ?? '')?.[1]
  if (scheme) throw fail('entry-unsupported', { type: `${scheme}://` })
  return transport === 'auto' && fold(url?.key ?? '') === 'httpurl' ? 'http' : transport
}

/** Reads an entry in any dialect, noting in `source` what it repairs or leaves out. Throws if it is unusable. */
export function readEntry(source: Source, candidate: Candidate): ServerEntry {
  const { name = '', node } = candidate
  const { fields, unknown, clash } = sortFields(node)
  if (clash) throw source.error(clash.keySpan, 'entry-duplicate-key', { name, key: clash.key })
  const swallowed = [...unknown, ...membersOf(fields.env?.value)].find(
    ({ value }) => serverLikeness(value) === 'clear',
  )
  if (swallowed) throw source.error(swallowed.keySpan, 'entry-inside-entry', { name, key: swallowed.key })

  const read = createValueReader(source, name, fields)
  const transport = readTransport(read, source, candidate)
  const protocol = (['legacy', 'modern'] as const).find((era) => era === textOf(fields.protocol?.value))
  const entry = compact({
    ...(transport === 'stdio'
      ? readLocal(read)
      : { ...readRemote(read, transport), oauth: readOAuth(source, name, fields.oauth) }),
    enabled: read.flag('disabled') !== true && read.flag('enabled') !== false,
    ...readTimeouts(read, candidate),
    protocol,
    disabledTools: nonEmpty(read.list('disabledTools')),
  })

  for (const field of transport === 'stdio' ? REMOTE_FIELDS : LOCAL_FIELDS) read.note(field, 'key-unused')
  if (!protocol) read.note('protocol', 'key-unused')
  for (const { key, keySpan, value } of unknown) {
    if (isBlank(value)) continue
    source.note(keySpan, approvalKeys.has(fold(key)) ? 'key-approval' : 'key-unused', { name, key })
  }
  return entry
}
