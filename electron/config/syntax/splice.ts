import type { Source, Span } from './source'
import { writeString } from './strings'
import type { ArrayNode, Item, Json, Node, ObjectNode } from './tree'

/** Puts `text` in place of a span. */
export interface Splice extends Span {
  text: string
}

/** Splices must not overlap. Insertions at one place keep their order. */
export function applySplices(text: string, splices: Splice[]): string {
  let result = ''
  let position = 0
  for (const splice of splices.toSorted((one, other) => one.from - other.from || one.to - other.to)) {
    result += text.slice(position, splice.from) + splice.text
    position = Math.max(position, splice.to)
  }
  return result + text.slice(position)
}

const insertion = (at: number, text: string): Splice => ({ from: at, to: at, text })

/** Text for a new item, given the indentation of its line. */
export type NewItem = (indent: string) => string

export type Editor = ReturnType<typeof createEditor>

/** Works out the smallest changes to a parsed text, in its own indentation and line endings. */
export function createEditor({ text }: Source, comments: Span[]) {
  const newline = /\r\n?|\n/.exec(text)?.[0] ?? '\n'
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '

  function skipBack(offset: number, characters: string): number {
    while (offset > 0 && characters.includes(text.charAt(offset - 1))) offset--
    return offset
  }

  /** Undefined when something else comes first on the line. */
  function indentBefore(offset: number): string | undefined {
    const start = skipBack(offset, ' \t')
    return start === 0 || /[\r\n]/.test(text.charAt(start - 1)) ? text.slice(start, offset) : undefined
  }

  function lineIndent(offset: number): string {
    return /^[ \t]*/.exec(text.slice(text.lastIndexOf(newline, offset) + newline.length, offset))?.[0] ?? ''
  }

  function print(value: Json, indent: string): string {
    if (typeof value === 'string') return writeString(value)
    if (typeof value !== 'object') return String(value)
    if (Array.isArray(value)) return `[${value.map((item) => print(item, indent)).join(', ')}]`
    const lines = Object.entries(value).flatMap(([key, item]) =>
      item === undefined ? [] : `${newline}${indent}${step}${member(key, item)(indent + step)}`,
    )
    return lines.length === 0 ? '{}' : `{${lines.join(',')}${newline}${indent}}`
  }

  function member(key: string, value: Json): NewItem {
    return (indent) => `${writeString(key)}: ${print(value, indent)}`
  }

  function commentsIn({ from, to }: Span): string {
    const inside = comments.filter((comment) => comment.from >= from && comment.to <= to)
    return inside.map((comment) => text.slice(comment.from, comment.to) + newline + lineIndent(from)).join('')
  }

  function cut(item: Item, keepComments: boolean): Splice[] {
    const kept = keepComments ? commentsIn(item) : ''
    const to = item.comma === item.to ? item.to + 1 : item.to
    const lateComma =
      item.comma !== undefined && item.comma > item.to
        ? [{ from: item.comma, to: item.comma + 1, text: '' }]
        : []
    const [, spaces = '', lineEnd = ''] = /^([ \t]*)(\r\n?|\n)?/.exec(text.slice(to)) ?? []
    const indent = indentBefore(item.from)
    if (!kept && lineEnd && indent !== undefined) {
      return [
        { from: item.from - indent.length, to: to + spaces.length + lineEnd.length, text: '' },
        ...lateComma,
      ]
    }
    return [{ from: item.from, to: to + spaces.length, text: kept }, ...lateComma]
  }

  function append(node: ObjectNode | ArrayNode, added: NewItem[], trailingComma: boolean): Splice {
    const last = node.items.at(-1)
    const at = skipBack(node.to - 1, ' \t\r\n')
    const closerOnOwnLine = indentBefore(node.to - 1) !== undefined
    const outer = lineIndent(node.from)
    const inline = last && !closerOnOwnLine
    const indent = (last && indentBefore(last.from)) ?? (inline ? outer : outer + step)
    const gap = inline ? ' ' : newline + indent
    const items = added.map((write) => gap + write(indent)).join(',') + (trailingComma ? ',' : '')
    if (inline) return insertion(at, items)
    if (!closerOnOwnLine) return { from: at, to: node.to - 1, text: items + newline + outer }
    // Whole lines go in before the closer's line, clear of any line that is being removed.
    return insertion(skipBack(node.to - 1, ' \t'), items.slice(newline.length) + newline)
  }

  /** Removes and adds items, keeping the commas right. New items go before `before`, or at the end. */
  function changeItems(
    node: ObjectNode | ArrayNode,
    change: { remove?: Item[]; add?: NewItem[]; before?: Item; dropComments?: boolean },
  ): Splice[] {
    const { remove = [], add = [], before } = change
    const removed = new Set(remove)
    const splices = remove.flatMap((item) => cut(item, !change.dropComments))
    const trailingComma = node.items.at(-1)?.comma !== undefined
    const last = node.items.findLast((item) => !removed.has(item))
    if (add.length > 0 && !before) {
      if (last && last.comma === undefined) splices.push(insertion(last.to, ','))
      return [...splices, append(node, add, trailingComma)]
    }
    if (last?.comma !== undefined && !trailingComma)
      splices.push({ from: last.comma, to: last.comma + 1, text: '' })
    if (before) {
      const indent = indentBefore(before.from)
      const gap = indent === undefined ? ' ' : newline + indent
      splices.push(insertion(before.from, add.map((write) => `${write(indent ?? '')},${gap}`).join('')))
    }
    return splices
  }

  /** Sets the keys in `values`, removes the members that `drop` picks, and leaves the others alone. */
  function changeMembers(
    node: ObjectNode,
    values: Record<string, Json | undefined>,
    drop: (member: ObjectNode['items'][number]) => boolean,
    extra: NewItem[] = [],
  ): Splice[] {
    const wanted = new Map(Object.entries(values))
    const present = new Set(node.items.map(({ key }) => key))
    const updates = node.items.flatMap(({ key, value }) => {
      const next = wanted.get(key)
      return next === undefined ? [] : setValue(value, next)
    })
    const remove = node.items.filter((item) => wanted.get(item.key) === undefined && drop(item))
    const add = [...wanted].flatMap(([key, value]) =>
      value === undefined || present.has(key) ? [] : member(key, value),
    )
    return [...updates, ...changeItems(node, { remove, add: [...add, ...extra] })]
  }

  function setItems(node: ArrayNode, values: Json[]): Splice[] {
    const { items } = node
    const same = (item?: Item, value?: Json) => item?.value.kind === 'text' && item.value.text === value
    const shorter = Math.min(items.length, values.length)
    let [head, tail] = [0, 0]
    while (head < shorter && same(items[head], values[head])) head++
    while (head + tail < shorter && same(items.at(-1 - tail), values.at(-1 - tail))) tail++
    const [old, fresh] = [items.slice(head, items.length - tail), values.slice(head, values.length - tail)]
    const add = fresh.slice(old.length).map((value) => (indent: string) => print(value, indent))
    return [
      ...old.flatMap((item, index) => (fresh[index] === undefined ? [] : setValue(item.value, fresh[index]))),
      ...changeItems(node, { remove: old.slice(fresh.length), add, before: items[items.length - tail] }),
    ]
  }

  function setValue(node: Node, value: Json): Splice[] {
    if (Array.isArray(value)) {
      if (node.kind === 'array') return setItems(node, value)
    } else if (typeof value === 'object') {
      // A null means "not set", which is still true of a key that is absent.
      if (node.kind === 'object') return changeMembers(node, value, (item) => item.value.kind !== 'null')
    } else if (node.kind === 'text' && node.text === String(value)) return []
    const indent = typeof value === 'object' ? lineIndent(node.from) : ''
    return [{ from: node.from, to: node.to, text: commentsIn(node) + print(value, indent) }]
  }

  return { print, member, changeItems, changeMembers, setValue }
}
