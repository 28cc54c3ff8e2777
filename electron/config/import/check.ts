import type { LocatedProblem } from '@shared/config'
import { findNeeds } from '@shared/needs'
import { explain } from '@shared/problem'
import type { ServerEntry } from '@shared/server-entry'
import { toLocatedProblem } from '../syntax/source'
import { readImport, whyEmpty } from './read-import'

export type ConfigCheck =
  | { servers: Record<string, ServerEntry>; needs?: Record<string, string[]> }
  | { error: { line: number; cause: string } }

const PRINTED_KEYS = new Set(['transport', 'command', 'args', 'env', 'cwd', 'url', 'headers', 'enabled'])

function printed(entry: ServerEntry): ServerEntry {
  const copy = { ...entry }
  for (const key of Object.keys(copy)) if (!PRINTED_KEYS.has(key)) Reflect.deleteProperty(copy, key)
  return copy
}

function failure(problem: LocatedProblem): ConfigCheck {
  const { cause, fix } = explain(problem, 'en')
  return { error: { line: problem.line, cause: [cause, problem.detail, fix].filter(Boolean).join(' ') } }
}

/** What `config check` prints. Having no place to list what it skips, it fails on the first faulty entry. */
export function checkConfig(input: string | Uint8Array): ConfigCheck {
  try {
    const result = readImport(input)
    const [fault] = [...result.broken, ...result.clashes].toSorted((one, other) => one.from - other.from)
    if (fault || result.servers.length === 0) return failure(fault ?? whyEmpty(result))
    const needs = result.servers
      .map(({ name, entry }) => [name, findNeeds(entry).map((need) => need.name)] as const)
      .filter(([, names]) => names.length > 0)
    return {
      servers: Object.fromEntries(result.servers.map(({ name, entry }) => [name, printed(entry)])),
      ...(needs.length > 0 && { needs: Object.fromEntries(needs) }),
    }
  } catch (error) {
    return failure(toLocatedProblem(error))
  }
}
