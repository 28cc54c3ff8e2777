import type { Nodes } from 'mdast'
import type { Block } from './blocks'
import { parse } from './parse'

const MAX_DEFINITIONS = 500

/** Addresses by label. A footnote's label starts with `^`, and it has no address. */
export type Definitions = ReadonlyMap<string, string>

type Entry = [label: string, url: string]

function entriesIn(node: Nodes): Entry[] {
  if (node.type === 'definition') return [[node.identifier, node.url]]
  const inner = 'children' in node ? node.children.flatMap(entriesIn) : []
  return node.type === 'footnoteDefinition' ? [[`^${node.identifier}`, ''], ...inner] : inner
}

/** Gives the same map for as long as the definitions stay the same. */
export function createDefinitionFinder() {
  let byPart = new Map<string, Entry[]>()
  let found: Definitions = new Map()

  return (blocks: Block[]): Definitions => {
    const known = byPart
    byPart = new Map()
    const next = new Map<string, string>()
    for (const part of blocks.filter(({ defines }) => defines).flatMap(({ parts }) => parts)) {
      if (next.size >= MAX_DEFINITIONS) break
      const entries = known.get(part) ?? parse(part).flatMap(entriesIn)
      byPart.set(part, entries)
      for (const [label, url] of entries) if (!next.has(label)) next.set(label, url)
    }
    if (next.size !== found.size || [...next].some(([label, url]) => found.get(label) !== url)) found = next
    return found
  }
}

/** The defined labels that the text mentions, in the parser's normal form. */
export function labelsUsed(text: string, definitions: Definitions): string[] {
  if (!definitions.size) return []
  const labels = Array.from(text.matchAll(/\[((?:\\.|[^[\]\\]){1,999})\]/g), ([, label = '']) =>
    label
      .replaceAll(/[\t\n\r ]+/g, ' ')
      .replaceAll(/^ | $/g, '')
      .toLowerCase()
      .toUpperCase()
      .toLowerCase(),
  )
  return [...new Set(labels)].filter((label) => definitions.has(label))
}
