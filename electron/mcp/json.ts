export type Fields = Record<string, unknown>

/** Validators and serialisers recurse, so a value nested without end would overflow their stack. */
export const MAX_DEPTH = 128

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Python servers write null for the optional fields that they leave out. */
export function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls)
  if (!isFields(value)) return value
  const present = Object.entries(value).filter(([, member]) => member !== null)
  return Object.fromEntries(present.map(([name, member]) => [name, withoutNulls(member)]))
}

export const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

export function isTooDeep(value: unknown, room = MAX_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false
  return room === 0 || Object.values(value).some((member) => isTooDeep(member, room - 1))
}
