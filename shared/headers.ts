import type { Problem } from './problem'

/** Why a header cannot go out over HTTP, if it cannot. */
export function headerProblem(name: string, value: string): Problem | undefined {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return { code: 'header-name-invalid', values: { name } }
  if (/[^\t\x20-\x7e\x80-\xff]/.test(value)) return { code: 'header-value-invalid', values: { name } }
  return undefined
}
