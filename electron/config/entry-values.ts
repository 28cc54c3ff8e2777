import type { ProblemCode } from '@shared/problem'
import type { Values } from '@shared/text/phrase'
import type { Field } from './dialects'
import type { EntryFields } from './entry-fields'
import { splitWords } from './syntax/shell-words'
import type { Source, Span } from './syntax/source'
import { textOf, type Node } from './syntax/tree'

const FLAGS = new Map([
  ...['true', 'yes', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', '0'].map((word) => [word, false] as const),
])
const PAIRS_EXAMPLE = '{ "NAME": "value" }'

export type ValueReader = ReturnType<typeof createValueReader>

/** Reads the fields of the entry called `name` as the kind of value that each should be. */
export function createValueReader(source: Source, name: string, fields: EntryFields['fields']) {
  const keyOf = (field: Field) => fields[field]?.key ?? field

  function invalid(field: Field, example: string, span: Span | undefined = fields[field]?.keySpan) {
    return source.error(span ?? { from: 0, to: 0 }, 'entry-bad-value', { name, key: keyOf(field), example })
  }

  /** Does nothing when the field is absent. */
  function note(field: Field, code: ProblemCode, values?: Values) {
    const member = fields[field]
    if (member) source.note(member.keySpan, code, { name, key: member.key, ...values })
  }

  function scalar(field: Field, node: Node, example: string): string {
    if (node.kind !== 'text') throw invalid(field, example, node)
    if (!node.quoted) note(field, 'repair-to-text')
    return node.text
  }

  function text(field: Field): string | undefined {
    const node = fields[field]?.value
    if (node && (node.kind !== 'text' || !node.quoted)) throw invalid(field, '"text"')
    return textOf(node)
  }

  function flag(field: Field): boolean | undefined {
    const node = fields[field]?.value
    const value = FLAGS.get(textOf(node)?.trim().toLowerCase() ?? '')
    if (node && value === undefined) throw invalid(field, 'true / false')
    return value
  }

  function list(field: Field): string[] {
    const node = fields[field]?.value
    const example = '["one", "two"]'
    if (!node) return []
    if (node.kind === 'array') return node.items.map(({ value }) => scalar(field, value, example))
    note(field, 'repair-split')
    return splitWords(scalar(field, node, example))
  }

  /** An object, or lines of the form `NAME=value` or `Name: value`. */
  function pairs(field: Field, separator: '=' | ':'): [string, string][] {
    const node = fields[field]?.value
    if (!node) return []
    if (node.kind !== 'object') {
      const lines =
        node.kind === 'array' ? list(field) : scalar(field, node, PAIRS_EXAMPLE).trim().split(/\r?\n/)
      return lines.map((line) => {
        const [, key, value] = new RegExp(`^([\\w.-]+)(?:=|${separator} *)(.*)$`, 's').exec(line) ?? []
        if (key === undefined || value === undefined) throw invalid(field, PAIRS_EXAMPLE)
        return [key, value]
      })
    }
    const found = new Map<string, string>()
    for (const member of node.items) {
      const key = member.key.trim()
      if (member.value.kind === 'null') {
        source.note(member.keySpan, 'key-unused', { name, key })
        continue
      }
      const value = scalar(field, member.value, PAIRS_EXAMPLE)
      if ((found.get(key) ?? value) !== value)
        throw source.error(member.keySpan, 'entry-duplicate-key', { name, key })
      found.set(key, value)
    }
    return [...found]
  }

  return { fields, invalid, note, text, flag, list, pairs }
}
