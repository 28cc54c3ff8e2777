import { isDeepStrictEqual } from 'node:util'
import { fold, meaningOf, RUNNER, transports, wrappers, type Field } from './dialects'
import { membersOf, plain, textOf, type Member, type Node } from './syntax/tree'

export const isWrapper = ({ key, value }: Member) => value.kind === 'object' && wrappers.has(fold(key))

/** An entry's members, with those that some hosts nest brought up beside the others. */
export function flatten(node: Node): Member[] {
  return membersOf(node).flatMap((member) => {
    if (!isWrapper(member)) return member
    const renamed = new Map(Object.entries(wrappers.get(fold(member.key)) ?? {}))
    return membersOf(member.value).map((inner) => ({ ...inner, key: renamed.get(inner.key) ?? inner.key }))
  })
}

/** Forms write out every key, with nothing in those that do not apply. */
export const isBlank = (node: Node) =>
  node.kind === 'null' || (node.kind === 'text' ? node.text.trim() === '' : node.items.length === 0)

export interface EntryFields {
  fields: Partial<Record<Field, Member>>
  unknown: Member[]
  /** A key that is given again, with another value. */
  clash?: Member
}

export function sortFields(node: Node): EntryFields {
  const sorted: EntryFields = { fields: {}, unknown: [] }
  for (const member of flatten(node)) {
    const meaning = meaningOf(member.key)
    if (!meaning) sorted.unknown.push(member)
    if (!meaning || isBlank(member.value)) continue
    const rival = sorted.fields[meaning.field]
    const rivalOrder = (rival && meaningOf(rival.key)?.order) ?? Infinity
    if (meaning.order < rivalOrder) sorted.fields[meaning.field] = member
    else if (rival && meaning.order === rivalOrder && !sorted.clash) {
      if (!isDeepStrictEqual(plain(rival.value), plain(member.value))) sorted.clash = member
    }
  }
  return sorted
}

/** `possible` is also true of a package's `author`, which has a name and a URL. */
export function serverLikeness(node: Node): 'none' | 'possible' | 'clear' {
  const { command, url, type, args, env, headers } = sortFields(node).fields
  const [target, typeText] = [(command ?? url)?.value, textOf(type?.value)]
  if (!target || target.kind === 'object' || (typeText && !transports.has(fold(typeText)))) return 'none'
  const text = textOf(target) ?? ''
  const telling = command
    ? args || env || RUNNER.test(text.split(' ', 1)[0] ?? '')
    : headers || (/\b(?:mcp|sse)\b/i.test(text.slice(0, 500)) && !/github\.com|gitee\.com/.test(text))
  return type || telling ? 'clear' : 'possible'
}
