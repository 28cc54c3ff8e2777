import { hash } from 'node:crypto'
import type { ServerEntry } from '@shared/server-entry'
import { isFields } from '../plumbing/json'

/** Every other field, one added later included, is a launch setting. */
const APPLIED_LIVE = new Set(['enabled', 'startTimeout', 'callTimeout', 'disabledTools'])

function canonical(value: unknown): unknown {
  if (!isFields(value)) return value
  const members = Object.entries(value).toSorted(([one], [other]) => (one < other ? -1 : 1))
  return Object.fromEntries(members.map(([name, member]) => [name, canonical(member)]))
}

const isAbsent = (value: unknown) =>
  value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0)

/** The fields whose change restarts a server, in a form whose JSON is the same for equivalent entries. */
export function launchSettings(entry: ServerEntry): unknown {
  const fields = Object.entries(entry).filter(([name, value]) => !APPLIED_LIVE.has(name) && !isAbsent(value))
  return canonical(Object.fromEntries(fields))
}

export const launchFingerprint = (entry: ServerEntry) => hash('sha256', JSON.stringify(launchSettings(entry)))
