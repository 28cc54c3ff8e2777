import { hash } from 'node:crypto'

/** Stands in for a provider's signature: it fits only the value that it was made for. */
export function seal(value: unknown): string {
  return hash('sha256', JSON.stringify(value)).slice(0, 16)
}
