import { writeFile } from 'node:fs/promises'
import { ProblemError } from '@shared/problem'
import { unwritable } from '../plumbing/unwritable'

/** Writes to a path that the person chose. Content that comes in pieces may fail with a problem of its own. */
export const saveFile = (path: string, content: string | Uint8Array | AsyncIterable<string>) =>
  writeFile(path, content).catch((cause: unknown) => {
    throw cause instanceof ProblemError ? cause : unwritable(path, cause)
  })
