import { createHash } from 'node:crypto'
import type { Diagnostic, LocatedProblem } from '@shared/config'
import { ProblemError } from '@shared/problem'
import type { ServerEntry } from '@shared/server-entry'
import { dialects, fold } from './dialects'
import { findServers, type Candidate } from './find-servers'
import { readEntry } from './read-entry'
import { parseDocument, type Document } from './syntax/parse'
import { attempt, createSource, toLocatedProblem, type Source } from './syntax/source'
import { membersOf, type ObjectNode } from './syntax/tree'
import { braceVariables } from './variables'

export interface ListedServer extends Required<Pick<Candidate, 'listed' | 'node'>> {
  entry?: ServerEntry
  problem?: LocatedProblem
}

export interface McpText extends Document {
  root?: ObjectNode
  source: Source
  /** Of a name that is defined twice, the later entry, with the problem. */
  servers: Map<string, ListedServer>
}

/** Room for thousands of servers. Each edit parses the text several times, on the main thread. */
const MOST_BYTES = 2 * 2 ** 20

export const revisionOf = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 16)

/** Throws when the text as a whole cannot be used. */
export function readMcpText(text: string): McpText {
  if (Buffer.byteLength(text) > MOST_BYTES) throw new ProblemError({ code: 'config-own-too-large' })
  const source = createSource(text)
  const { root, comments } = parseDocument(source)
  if (root && root.kind !== 'object') throw source.error(root, 'config-shape')
  const misshapen = membersOf(root).find(
    ({ key, value }) => fold(key) === 'mcpservers' && value.kind !== 'object',
  )
  if (misshapen) throw source.error(misshapen.keySpan, 'config-shape')

  const servers = new Map<string, ListedServer>()
  for (const candidate of root ? findServers(root) : []) {
    const { name, listed, node, span, host } = candidate
    if (name === undefined || !listed) throw source.error(span, 'config-shape')
    // An entry may have been moved out of the list to switch it off, so it must not start.
    if (candidate.stray && servers.has(name)) continue
    const result = attempt(() => {
      if (candidate.stray) throw source.error(span, 'entry-outside-list', { name })
      if (servers.get(name)?.problem?.code === 'entry-outside-list') servers.delete(name)
      if (servers.has(name)) throw source.error(span, 'entry-duplicate', { name })
      return readEntry(source, candidate)
    })
    if (result.problem) servers.set(name, { listed, node, problem: result.problem })
    else {
      const entry = host && dialects[host]?.bareVariables ? braceVariables(result.value) : result.value
      servers.set(name, { listed, node, entry })
    }
  }
  return { source, root, comments, servers }
}

/** Everything that an editor should underline in a text meant for `mcp.json`. */
export function checkMcpText(text: string): Diagnostic[] {
  try {
    const { source, servers } = readMcpText(text)
    return [
      ...[...servers.values()].flatMap(({ problem }) =>
        problem ? [{ ...problem, severity: 'error' as const }] : [],
      ),
      ...source.notes.map((note) => ({ ...note, severity: 'warning' as const })),
    ]
  } catch (error) {
    return [{ ...toLocatedProblem(error), severity: 'error' }]
  }
}
