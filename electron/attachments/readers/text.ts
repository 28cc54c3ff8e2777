import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'
import { chardet } from 'jschardet'
import { ProblemError } from '@shared/problem'
import type { Reading } from './reading'

/** The detector's names for the encodings that are read, and the decoder's. */
const labels: Record<string, string> = {
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  ascii: 'utf-8',
  gb18030: 'gb18030',
  big5hkscs: 'big5',
  cp1252: 'windows-1252',
}

export function readText(bytes: Uint8Array): Reading {
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: Object.keys(labels),
    compatNames: false,
    maxBytes: bytes.length,
  })
  if (!encoding) throw new ProblemError({ code: 'attachment-unsupported' })
  const text = new TextDecoder(getBOMEncoding(bytes) ?? labels[encoding]).decode(bytes)
  return { text: text.replace(/\r\n?/g, '\n'), notes: [] }
}
