import { hash } from 'node:crypto'

/** The same UUID for the same parts, which is what lets a second import recognise the first. */
export function deriveId(...parts: (string | number | null)[]): string {
  return hash('sha256', JSON.stringify(parts)).replace(
    /^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/,
    '$1-$2-8$3-a$4-$5',
  )
}

/** A chat's id names its folder of blobs, so only the form that Parley itself makes is taken as it is. */
export const safeId = (id: string) =>
  /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(id) ? id : deriveId(id)

/** Keeps the given order where it can. A node whose parent is missing, or that closes a loop, becomes a root. */
export function parentsFirst<Node extends { id: string; parentId: string | null }>(nodes: Node[]): Node[] {
  const waiting = new Map(nodes.map((node) => [node.id, node]))
  const placed = new Map<string | null, Node>()
  for (const start of waiting.values()) {
    const line: Node[] = []
    for (let node: Node | undefined = start; node;) {
      waiting.delete(node.id)
      line.push(node)
      node = node.parentId === null ? undefined : waiting.get(node.parentId)
    }
    for (const node of line.reverse())
      placed.set(node.id, placed.has(node.parentId) ? node : { ...node, parentId: null })
  }
  return [...placed.values()]
}
