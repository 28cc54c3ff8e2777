export type Fields = Record<string, unknown>

/** Validators and serialisers recurse, so a value nested without end would overflow their stack. */
export const MAX_DEPTH = 128

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** The value, or `undefined` for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** Python servers write null for the optional fields that they leave out. */
export function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls)
  if (!isFields(value)) return value
  const present = Object.entries(value).filter(([, member]) => member !== null)
  return Object.fromEntries(present.map(([name, member]) => [name, withoutNulls(member)]))
}

export const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

const membersOf = (value: object): unknown[] => (Array.isArray(value) ? value : Object.values(value))

export function isTooDeep(value: unknown, room = MAX_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false
  return room === 0 || membersOf(value).some((member) => isTooDeep(member, room - 1))
}

/** Counts the values at every level, and stops as soon as it knows. */
export function holdsMoreThan(most: number, whole: unknown): boolean {
  let count = 0
  const passes = (value: unknown): boolean =>
    ++count > most || (typeof value === 'object' && value !== null && membersOf(value).some(passes))
  return passes(whole)
}
