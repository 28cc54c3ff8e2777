import { isDeepStrictEqual } from 'node:util'
import type { ImportOptions, LocatedProblem } from '@shared/config'
import type { ServerEntry } from '@shared/server-entry'
import { readEntry } from '../read-entry'
import { attempt, createSource, type Source } from '../syntax/source'
import { toText } from '../text-file'
import { deriveName } from './server-name'
import { findInText, type Found } from './snippets'

export interface ReadServer extends Found {
  name: string
  /** With its variables exactly as they were written. */
  entry: ServerEntry
}

export interface Import {
  source: Source
  servers: ReadServer[]
  /** Entries that are written wrongly. */
  broken: LocatedProblem[]
  /** Entries that are fine but of no use here. */
  leftOut: LocatedProblem[]
  /** Names that are defined twice. The later entry is among the servers, under another name. */
  clashes: LocatedProblem[]
}

const MOST_SERVERS = 2000

/** Articles write `"other-server": { ... }` for the servers that the reader already has. */
const isIllustration = ({ text }: Source, { node }: Found) =>
  node.kind === 'object' && node.items.length === 0 && /\.\.\.|…/.test(text.slice(node.from, node.to))

function readServers(result: Import, { host }: ImportOptions): (ReadServer & { derived: boolean })[] {
  const { source } = result
  const all = findInText(source)
  if (all.length > MOST_SERVERS) throw source.error({ from: 0, to: 0 }, 'config-too-many-servers')
  return all.flatMap((found) => {
    if (isIllustration(source, found)) return []
    if (found.stray) source.note(found.span, 'repair-merged')
    const candidate = { ...found, host: host ?? found.host }
    const given = found.name?.trim() || undefined
    // A first reading finds the name, so that the notes of the second can use it.
    const trial = given ? undefined : attempt(() => readEntry({ ...source, note() {} }, candidate))
    const name = given ?? (trial && !trial.problem ? deriveName(trial.value) : 'server')
    const read = attempt(() => readEntry(source, { ...candidate, name }))
    if (!read.problem) return { ...candidate, name, entry: read.value, derived: !given }
    result[read.problem.code === 'entry-host-only' ? 'leftOut' : 'broken'].push(read.problem)
    return []
  })
}

/** Throws a `ProblemError` when the text as a whole cannot be used. */
export function readImport(input: string | Uint8Array, options: ImportOptions = {}): Import {
  const source = createSource(toText(input))
  const result: Import = { source, servers: [], broken: [], leftOut: [], clashes: [] }
  const servers = readServers(result, options)
  // Not `Map.groupBy`: `config check` also runs on Node 20.
  const givenNames = new Map(servers.map(({ name }) => [name, [] as typeof servers]))
  for (const server of servers) givenNames.get(server.name)?.push(server)

  for (const [name, namesakes] of givenNames) {
    const [first, ...others] = namesakes.toSorted(
      (one, other) => Number(one.derived) - Number(other.derived) || other.rank - one.rank,
    )
    if (!first) continue
    result.servers.push(first)
    if (first.derived) source.note(first.span, 'repair-named', { name })
    let suffix = 1
    for (const server of others) {
      if (isDeepStrictEqual(server.entry, first.entry)) source.note(server.span, 'repair-repeated', { name })
      else if (server.rank < first.rank && !server.derived) {
        result.leftOut.push(
          source.locate(server.span, 'entry-overridden', { name, other: source.lineAt(first.span.from) }),
        )
      } else {
        do suffix++
        while (givenNames.has(`${name}-${suffix}`))
        const other = `${name}-${suffix}`
        result.servers.push({ ...server, name: other })
        source.note(server.span, 'repair-renamed', { name, other })
        // Two of Claude Code's projects may each have a server of one name.
        if (!server.derived && server.rank <= 0)
          result.clashes.push(source.locate(server.span, 'entry-duplicate', { name }))
      }
    }
  }
  result.servers.sort((one, other) => one.span.from - other.span.from)
  return result
}

export const whyEmpty = ({ source, broken, leftOut }: Import): LocatedProblem =>
  broken[0] ?? leftOut[0] ?? source.locate({ from: 0, to: 0 }, 'config-no-servers')
