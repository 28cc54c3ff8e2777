import { isDeepStrictEqual } from 'node:util'
import { isFields } from '../plumbing/json'
import { parseDocument } from './syntax/parse'
import { createSource } from './syntax/source'
import { applySplices, createEditor } from './syntax/splice'
import { writeString } from './syntax/strings'
import { membersOf, type Json, type Node } from './syntax/tree'

/** Sets a value or, with `undefined`, removes it; or gives a key another name. */
export type Change = [path: string[], value: unknown] | { rename: string[]; to: string }

/** Of a key that is written twice the later counts, as it does when the file is read. */
const memberAt = (node: Node | undefined, key?: string) =>
  membersOf(node).findLast((item) => item.key === key)

export function applyChange(text: string, change: Change): string {
  const source = createSource(text)
  const { root, comments } = parseDocument(source)
  if (root?.kind !== 'object') return applyChange(`${text}${/[^\n]$/.test(text) ? '\n' : ''}{}\n`, change)

  const path = 'rename' in change ? change.rename : change[0]
  let parent = root
  let depth = 0
  for (; depth < path.length - 1; depth++) {
    const next = memberAt(parent, path[depth])?.value
    if (next?.kind !== 'object') break
    parent = next
  }
  const [key = '', ...missing] = path.slice(depth)
  const member = memberAt(parent, key)

  if ('rename' in change) {
    if (!member || missing.length) return text
    return applySplices(text, [{ ...member.keySpan, text: writeString(change.to) }])
  }
  const editor = createEditor(source, comments)
  if (change[1] === undefined) {
    const remove = parent.items.filter((item) => item.key === key && !missing.length)
    return applySplices(text, editor.changeItems(parent, { remove }))
  }
  const value = missing.reduceRight((inner, name): Json => ({ [name]: inner }), change[1] as Json)
  return applySplices(
    text,
    member
      ? editor.setValue(member.value, value)
      : editor.changeItems(parent, { add: [editor.member(key, value)] }),
  )
}

/** Only what differs, so that keys which neither side knows stay in the file. */
export function changesBetween(before: unknown, after: unknown, path: string[]): Change[] {
  if (!isFields(before) || !isFields(after)) return isDeepStrictEqual(before, after) ? [] : [[path, after]]
  const [old, fresh] = [new Map(Object.entries(before)), new Map(Object.entries(after))]
  return [...new Set([...old.keys(), ...fresh.keys()])].flatMap((key) =>
    changesBetween(old.get(key), fresh.get(key), [...path, key]),
  )
}
