import type { Span } from './source'

export interface Item extends Span {
  value: Node
  /** Where the comma after it is. */
  comma?: number
}

export interface Member extends Item {
  key: string
  keySpan: Span
}

export interface ObjectNode extends Span {
  kind: 'object'
  items: Member[]
  /** The text ended before its closing brace. */
  cut?: boolean
}

export interface ArrayNode extends Span {
  kind: 'array'
  items: Item[]
}

/** Numbers and booleans are kept as they were typed, so that `3.10` and long ids survive. */
interface TextNode extends Span {
  kind: 'text'
  text: string
  quoted: boolean
}

export type Node = ObjectNode | ArrayNode | TextNode | (Span & { kind: 'null' })

export type Json = string | number | boolean | Json[] | { [key: string]: Json | undefined }

export const textOf = (node: Node | undefined) => (node?.kind === 'text' ? node.text : undefined)

export const membersOf = (node: Node | undefined) => (node?.kind === 'object' ? node.items : [])

export const valueAt = (node: Node | undefined, key: string) =>
  membersOf(node).find((member) => member.key === key)?.value

/** A tree for a value that was not read from JSON. Every part of it is said to be at `span`. */
export function toNode(value: unknown, { from, to }: Span): Node {
  const span = { from, to }
  if (Array.isArray(value)) {
    return { ...span, kind: 'array', items: value.map((item) => ({ ...span, value: toNode(item, span) })) }
  }
  if (value === null || value === undefined) return { ...span, kind: 'null' }
  if (typeof value === 'string') return { ...span, kind: 'text', text: value, quoted: true }
  if (typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean') {
    return { ...span, kind: 'text', text: String(value), quoted: false }
  }
  if (value instanceof Date) return toNode(value.toISOString(), span)
  const items = Object.entries(value).map(([key, item]) => ({
    ...span,
    key,
    keySpan: span,
    value: toNode(item, span),
  }))
  return { ...span, kind: 'object', items }
}

/** The value without its positions, for comparing. */
export function plain(node: Node): unknown {
  if (node.kind === 'object')
    return Object.fromEntries(node.items.map(({ key, value }) => [key, plain(value)]))
  if (node.kind === 'array') return node.items.map(({ value }) => plain(value))
  return textOf(node)
}
