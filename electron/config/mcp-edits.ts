import { isDeepStrictEqual } from 'node:util'
import type { EntrySave, RemovedEntry } from '@shared/config'
import { ProblemError, type ProblemCode } from '@shared/problem'
import type { ServerEntry } from '@shared/server-entry'
import { meaningOf, type Field } from './dialects'
import { flatten, isWrapper, sortFields } from './entry-fields'
import { readMcpText, revisionOf, type ListedServer, type McpText } from './mcp-text'
import { oauthSettingOf } from './read-oauth'
import { standardOAuth, toStandard } from './standard-entry'
import { applySplices, createEditor, type Editor, type NewItem, type Splice } from './syntax/splice'
import { writeString } from './syntax/strings'
import { membersOf, valueAt, type Member } from './syntax/tree'

/** Fields of other dialects, and the standard keys that take their place. */
const REPLACED_BY: Partial<Record<Field, string[]>> = {
  envByName: ['env'],
  headersByName: ['headers'],
  bearerByName: ['headers'],
  enabled: ['disabled'],
  startTimeoutMs: ['startTimeout'],
  timeout: ['startTimeout', 'callTimeout'],
  name: [],
}

const failure = (code: ProblemCode, name: string) => new ProblemError({ code, values: { name } })
const editorOf = ({ source, comments }: McpText) => createEditor(source, comments)
const isSame = (one?: ServerEntry, other?: ServerEntry) =>
  isDeepStrictEqual(one && toStandard(one), other && toStandard(other))

function find(file: McpText, name: string): ListedServer {
  const server = file.servers.get(name)
  if (!server) throw failure('entry-not-found', name)
  return server
}

function checkName(file: McpText, name: string) {
  if (!name.trim()) throw failure('entry-name-empty', name)
  if (file.servers.has(name)) throw failure('entry-name-taken', name)
}

/** Refuses an edit after which one of the named entries would not be read. */
function checked(text: string, names: string[]): string {
  const file = readMcpText(text)
  for (const name of names) {
    const { problem } = find(file, name)
    if (problem) throw new ProblemError(problem)
  }
  return text
}

/** Adds to the list that the file already uses, or starts one. */
function insert(file: McpText, items: (editor: Editor) => NewItem[], beforeKey?: string): string {
  const { root, source, servers } = file
  const editor = editorOf(file)
  if (!root) return insert(readMcpText(`${source.text}${/[^\n]$/.test(source.text) ? '\n' : ''}{}\n`), items)
  const list = valueAt(root, 'mcpServers') ?? [...servers.values()][0]?.listed.parent
  if (list?.kind !== 'object') {
    const started = editor.changeItems(root, { add: [editor.member('mcpServers', {})] })
    return insert(readMcpText(applySplices(source.text, started)), items)
  }
  const before = list.items.find(({ key }) => key === beforeKey)
  return applySplices(source.text, editor.changeItems(list, { add: items(editor), before }))
}

export function addEntries(text: string, entries: Record<string, ServerEntry>): string {
  const file = readMcpText(text)
  const names = Object.keys(entries)
  if (names.length === 0) return text
  for (const name of names) checkName(file, name)
  const write = (editor: Editor) =>
    Object.entries(entries).map(([name, entry]) => editor.member(name, toStandard(entry)))
  return checked(insert(file, write), names)
}

/** Writes the given standard keys of `entry`, and removes whatever stood for them in another dialect. */
function writeKeys(
  file: McpText,
  { node }: ListedServer,
  entry: ServerEntry,
  keys: string[],
  unwrap: boolean,
): Splice[] {
  const editor = editorOf(file)
  const standard = toStandard(entry)
  if (node.kind !== 'object') return editor.setValue(node, standard)
  const values = Object.fromEntries(keys.map((key) => [key, standard[key]]))
  // A switch that is already there stays, so that switching twice changes nothing.
  if ('disabled' in values && valueAt(node, 'disabled')) values.disabled ??= false
  if ('type' in values && valueAt(node, 'type') && entry.transport === 'stdio') values.type = 'stdio'
  const oauth = node.items.find(({ key }) => meaningOf(key)?.field === 'oauth')?.value
  const inside: Splice[] = []
  // Sign-in settings that only another host reads stay where they are.
  if ('oauth' in values && oauth?.kind === 'object' && oauth.items.some(({ key }) => !oauthSettingOf(key))) {
    inside.push(
      ...editor.changeMembers(oauth, standardOAuth(entry), ({ key }) => Boolean(oauthSettingOf(key))),
    )
    delete values.oauth
  } else if (!values.oauth && oauth?.kind === 'text') delete values.oauth

  const drop = (member: Member) => {
    if (isWrapper(member)) return unwrap
    const field = meaningOf(member.key)?.field
    return field !== undefined && (REPLACED_BY[field] ?? [field]).some((key) => key in values)
  }
  const unwrapped = unwrap ? flatten({ ...node, items: node.items.filter(isWrapper) }) : []
  const unknown = unwrapped.filter(({ key }) => !meaningOf(key))
  const outside = editor.changeMembers(
    node,
    values,
    drop,
    unknown.map(
      ({ from, to }) =>
        () =>
          file.source.text.slice(from, to),
    ),
  )
  return [...inside, ...outside]
}

function changeEntry(file: McpText, name: string, entry: ServerEntry): string {
  const server = find(file, name)
  const wanted = toStandard(entry)
  const keys = Object.keys(wanted)
  const write = (only: string[], unwrap: boolean) =>
    applySplices(file.source.text, writeKeys(file, server, entry, only, unwrap))
  if (server.entry) {
    const current = toStandard(server.entry)
    const changed = keys.filter((key) => !isDeepStrictEqual(current[key], wanted[key]))
    const text = write(changed, false)
    if (isSame(readMcpText(text).servers.get(name)?.entry, entry)) return text
  }
  // Some dialects spread one value over several keys. Such an entry moves to the standard keys as a whole.
  return checked(write(keys, true), [name])
}

function rename(file: McpText, from: string, to: string): string {
  checkName(file, to)
  const { listed, node } = find(file, from)
  const inner = sortFields(node).fields.name?.value
  const span = inner?.kind === 'text' ? inner : listed.member.keySpan
  return applySplices(file.source.text, [{ from: span.from, to: span.to, text: writeString(to) }])
}

export function saveEntry(text: string, { name, entry, previous }: EntrySave): string {
  if (!previous) return addEntries(text, { [name]: entry })
  const file = readMcpText(text)
  const current = file.servers.get(previous.name)
  if (!current || !isSame(current.entry, previous.entry)) throw failure('entry-changed', previous.name)
  return changeEntry(
    name === previous.name ? file : readMcpText(rename(file, previous.name, name)),
    name,
    entry,
  )
}

export function setEnabled(text: string, name: string, enabled: boolean): string {
  const file = readMcpText(text)
  const { entry, problem } = find(file, name)
  if (!entry) throw new ProblemError(problem ?? { code: 'entry-not-found', values: { name } })
  return changeEntry(file, name, { ...entry, enabled })
}

export function removeEntry(text: string, name: string): { text: string; removed: RemovedEntry } {
  const file = readMcpText(text)
  const { member, parent } = find(file, name).listed
  const splices = editorOf(file).changeItems(parent, { remove: [member], dropComments: true })
  const next = applySplices(text, splices)
  const from = Math.min(...splices.map((splice) => splice.from))
  const to = Math.max(...splices.map((splice) => splice.to))
  const removed = {
    name,
    source: text.slice(member.from, member.to),
    before: membersOf(parent)[parent.items.indexOf(member) + 1]?.key,
    exact: {
      revision: revisionOf(next),
      from,
      to: to - (text.length - next.length),
      text: text.slice(from, to),
    },
  }
  return { text: next, removed }
}

export function restoreEntry(text: string, { name, source, before, exact }: RemovedEntry): string {
  const file = readMcpText(text)
  const untouched = exact.revision === revisionOf(text)
  if (!untouched) checkName(file, name)
  const next = untouched ? applySplices(text, [exact]) : insert(file, () => [() => source], before)
  find(readMcpText(next), name)
  return next
}
