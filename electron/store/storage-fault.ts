import { ProblemError, type ProblemCode } from '@shared/problem'

/** By SQLite's primary result code, or by the system's name for the error. */
const faults: Record<number | string, ProblemCode> = {
  3: 'data-read-only',
  5: 'database-busy',
  8: 'data-read-only',
  10: 'disk-failed',
  11: 'database-damaged',
  13: 'disk-full',
  14: 'data-read-only',
  26: 'database-damaged',
  // SQLite has no better name for a disk with no room for the log's index.
  4874: 'disk-full',
  EACCES: 'data-read-only',
  EPERM: 'data-read-only',
  EROFS: 'data-read-only',
  EDQUOT: 'disk-full',
  ENOSPC: 'disk-full',
  EIO: 'disk-failed',
}

function codeOf(error: Error & { errcode?: number; code?: string }): ProblemCode | undefined {
  // Only JSON is ever written to a body, and SQLite keeps no checksum of it.
  if (error instanceof SyntaxError || error.message === 'malformed JSON') return 'database-damaged'
  const { errcode, code = '' } = error
  return errcode ? (faults[errcode] ?? faults[errcode & 0xff]) : faults[code]
}

/** Names what is wrong with the data folder. Any other error is given back as it is. */
export function storageFault(error: unknown, folder: string): unknown {
  if (!(error instanceof Error)) return error
  const code = codeOf(error)
  if (!code) return error
  return new ProblemError({ code, values: { folder } }, { cause: error })
}
