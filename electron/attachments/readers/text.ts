import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'
import { chardet } from 'jschardet'
import { ProblemError } from '@shared/problem'
import { labels } from './encodings'
import type { Reading, ReadOptions } from './reading'

/** Code with a few Chinese comments is too little to go on, so the person's language settles it. */
const leanings = [
  { locale: /^zh\W(Hant|TW|HK|MO)/i, noMatchEncoding: 'big5hkscs', excludeEncodings: ['cp1252'] },
  { locale: /^zh/i, noMatchEncoding: 'gb18030', excludeEncodings: ['cp1252', 'big5hkscs'] },
]

export function readText(bytes: Uint8Array, { locale }: Pick<ReadOptions, 'locale'>): Reading {
  const { encoding } = chardet.detect(bytes, {
    ...leanings.find((leaning) => leaning.locale.test(locale)),
    includeEncodings: Object.keys(labels),
    compatNames: false,
    maxBytes: bytes.length,
  })
  if (!encoding) throw new ProblemError({ code: 'attachment-unsupported' })
  try {
    const text = new TextDecoder(getBOMEncoding(bytes) ?? labels[encoding], { fatal: true }).decode(bytes)
    return {
      text: text.replace(/\r\n?/g, '\n'),
      notes: encoding === 'cp1252' ? [{ code: 'attachment-western' }] : [],
    }
  } catch (cause) {
    throw new ProblemError({ code: 'attachment-encoding' }, { cause })
  }
}
