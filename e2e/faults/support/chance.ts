import { createHash } from 'node:crypto'
import { SEED } from '../../support/seed'

/** Gives whole numbers under a limit. They follow from `PARLEY_SEED` and `name` alone. */
export function chance(name: string) {
  let count = 0
  return (limit: number) =>
    createHash('sha256').update(`${SEED} ${name} ${count++}`).digest().readUInt32BE() % limit
}
