import { crc32 } from 'node:zlib'
import type { Entry, ZipFile } from 'yauzl'

/** The library holds each entry to its declared size, but leaves the checksum to us. */
export function checkSum(entry: Entry, checksum: number) {
  if (checksum !== entry.crc32) throw new Error('CRC-32 mismatch')
}

export async function* entryChunks(
  zip: ZipFile,
  entry: Entry,
  explain: (cause: unknown) => Error,
): AsyncGenerator<Buffer> {
  try {
    let checksum = 0
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      checksum = crc32(chunk, checksum)
      yield chunk
    }
    checkSum(entry, checksum)
  } catch (error) {
    throw explain(error)
  }
}
