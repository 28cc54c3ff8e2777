import { readFileSync, statSync } from 'node:fs'
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'
import { MAX_CONFIG_BYTES } from '@shared/config'
import { ProblemError } from '@shared/problem'

/** Text from a paste or a file, without its byte order mark. */
export function toText(input: string | Uint8Array): string {
  if (Buffer.byteLength(input) > MAX_CONFIG_BYTES) throw new ProblemError({ code: 'config-too-large' })
  if (typeof input === 'string') return input
  try {
    return new TextDecoder(getBOMEncoding(input) ?? 'utf-8', { fatal: true }).decode(input)
  } catch (cause) {
    throw new ProblemError({ code: 'config-not-text' }, { cause })
  }
}

/** Undefined when there is no such file. */
export function readTextFile(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    if (!stats) return undefined
    // Reading a pipe or a device might never end.
    if (!stats.isFile()) throw new ProblemError({ code: 'file-unreadable', values: { path } })
    if (stats.size > MAX_CONFIG_BYTES) throw new ProblemError({ code: 'config-too-large' })
    return toText(readFileSync(path))
  } catch (cause) {
    if (cause instanceof ProblemError) throw cause
    throw new ProblemError({ code: 'file-unreadable', values: { path }, detail: String(cause) }, { cause })
  }
}
