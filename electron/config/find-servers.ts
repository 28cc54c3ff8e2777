import { hostIds, type HostId } from '@shared/config'
import { containers, dialects, fold } from './dialects'
import { serverLikeness, sortFields } from './entry-fields'
import type { Span } from './syntax/source'
import { membersOf, textOf, valueAt, type Member, type Node, type ObjectNode } from './syntax/tree'

/** Something that is meant to be a server, not yet checked. */
export interface Candidate {
  name?: string
  node: Node
  /** Where to point for problems with the entry as a whole. */
  span: Span
  /** Where it is listed by name. */
  listed?: { member: Member; parent: ObjectNode }
  /** The text has a list of servers, and this is outside it. */
  stray?: boolean
  rank: number
  host?: HostId
}

/** A list holds only objects, even when one of its servers is called `command` or `transport`. */
const isEntry = (node: Node) =>
  serverLikeness(node) !== 'none' && membersOf(node).some(({ value }) => value.kind !== 'object')

const containerKeys = new Set(containers.flatMap(({ path }) => path.slice(-1)))
const isContainer = ({ key, value }: Member) => containerKeys.has(fold(key)) && !isEntry(value)
/** JSON has no comments, so people write them as keys. */
const isRemark = ({ key, value }: Member) => value.kind !== 'object' && /^(?:\/\/|[#_$]|comment)/.test(key)

function nodesAt(node: Node, [step, ...rest]: string[]): Node[] {
  if (step === undefined) return [node]
  return membersOf(node).flatMap(({ key, value }) =>
    step === '*' || fold(key) === step ? nodesAt(value, rest) : [],
  )
}

function toCandidate(node: Node, listed?: Candidate['listed']): Candidate {
  const name = textOf(sortFields(node).fields.name?.value)?.trim() ?? listed?.member.key
  return {
    name,
    node,
    listed,
    span: listed?.member.keySpan ?? { from: node.from, to: node.from + 1 },
    rank: 0,
  }
}

function listIn(node: Node, shared = false): Candidate[] {
  if (node.kind === 'array') return shared ? [] : node.items.map(({ value }) => toCandidate(value))
  if (node.kind !== 'object') return []
  if (isEntry(node)) return shared && serverLikeness(node) !== 'clear' ? [] : [toCandidate(node)]
  if (shared && node.items.every(({ value }) => serverLikeness(value) === 'none')) return []
  return node.items.flatMap((member) => {
    if (isRemark(member) || (member.key === 'inputs' && member.value.kind === 'array')) return []
    if (isContainer(member) && !sortFields(member.value).fields.type) return listIn(member.value)
    if (shared && (member.key === 'timeout' || member.value.kind !== 'object')) return []
    // A whole config, pasted as the value of one entry.
    const inner = serverLikeness(member.value) === 'none' ? membersOf(member.value).filter(isContainer) : []
    if (inner.length > 0) return inner.flatMap(({ value }) => listIn(value))
    return toCandidate(member.value, { member, parent: node })
  })
}

function listContainers(root: Node, fallback: boolean): Candidate[] {
  return containers
    .filter((container) => Boolean(container.fallback) === fallback)
    .flatMap(({ path, shared, rank = 0, host }) =>
      nodesAt(root, path).flatMap((node) => listIn(node, shared).map((found) => ({ ...found, rank, host }))),
    )
}

/** Entries at the top, without a list around them or beside one. */
function listLoose(root: ObjectNode): Candidate[] {
  const members = root.items.filter(
    (member) => !isContainer(member) && !isRemark(member) && member.key !== 'inputs',
  )
  const likeness = members.map(({ value }) => serverLikeness(value))
  const onlyObjects = members.every(({ value }) => value.kind === 'object')
  const onlyServers = !likeness.includes('none')
  const besideServers = onlyObjects && likeness.includes('clear') && members.length === root.items.length
  return members
    .filter(({ value }, index) => {
      if (onlyServers || likeness[index] === 'clear') return true
      const { command, url, args } = sortFields(value).fields
      return besideServers && (command ?? url ?? args)
    })
    .map((member) => toCandidate(member.value, { member, parent: root }))
}

function guessHost(node: Node): HostId | undefined {
  return hostIds.find((host) => dialects[host]?.marks?.some((mark) => valueAt(node, mark)))
}

/** The servers of one config in any dialect, in the order of the text. */
export function findServers(root: Node): Candidate[] {
  if (root.kind !== 'object') return []
  const hasList = root.items.some(isContainer)
  const listed = listContainers(root, false)
  if (listed.length === 0 && isBareEntry(root)) return [{ ...toCandidate(root), host: guessHost(root) }]
  const others = [...(listed.length === 0 ? listContainers(root, true) : []), ...listLoose(root)]
  const found = [...listed, ...others.map((other) => ({ ...other, stray: hasList }))]

  const unique = [...new Map(found.map((candidate) => [candidate.node, candidate])).values()]
  return unique
    .map((candidate) => ({ ...candidate, host: candidate.host ?? guessHost(candidate.node) }))
    .toSorted((one, other) => one.span.from - other.span.from)
}

function isBareEntry(root: ObjectNode): boolean {
  const likeness = serverLikeness(root)
  if (likeness !== 'possible') return likeness === 'clear'
  const { fields, unknown } = sortFields(root)
  return unknown.length < Object.keys(fields).length
}
