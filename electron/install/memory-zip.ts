import { Readable } from 'node:stream'
import { crc32, inflateRawSync } from 'node:zlib'
import { fromRandomAccessReaderPromise, RandomAccessReader, type Entry } from 'yauzl'
import { checkSum, entryChunks } from './zip-entry'

const READS_PER_TURN = 500
const DEFLATED = 8

/** Up to this size, setting up streams for an entry costs more than inflating it. */
const SMALL_BYTES = 256 * 1024

/** The library's own waits a turn of the event loop for each read, which is seconds over a long listing. */
class MemoryReader extends RandomAccessReader {
  readonly #bytes: Buffer
  #reads = 0

  constructor(bytes: Buffer) {
    super()
    this.#bytes = bytes
  }

  override _readStreamForRange(start: number, end: number) {
    return Readable.from([this.#bytes.subarray(start, end)], { objectMode: false })
  }

  override read(
    target: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: null, count: number) => void,
  ) {
    const count = this.#bytes.subarray(position, position + length).copy(target, offset)
    const later = ++this.#reads % READS_PER_TURN ? queueMicrotask : setImmediate
    later(() => done(null, count))
  }
}

/** Names are left as bytes. `explain` turns the fault of a damaged entry into what is thrown. */
export async function openMemoryZip(bytes: Buffer, explain: (cause: unknown) => Error) {
  const options = { decodeStrings: false, autoClose: false }
  const zip = await fromRandomAccessReaderPromise(new MemoryReader(bytes), bytes.length, options)

  async function inflate(entry: Entry): Promise<Buffer> {
    const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true })
    const packed = bytes.subarray(start, start + entry.compressedSize)
    const maxOutputLength = entry.uncompressedSize + 1
    const content =
      entry.compressionMethod === DEFLATED ? inflateRawSync(packed, { maxOutputLength }) : packed
    if (content.length !== entry.uncompressedSize) throw new Error('Not the declared size')
    checkSum(entry, crc32(content))
    return content
  }

  return {
    zip,
    async contentOf(entry: Entry): Promise<Buffer | AsyncIterable<Buffer>> {
      const isSmall = Math.max(entry.compressedSize, entry.uncompressedSize) <= SMALL_BYTES
      if (!isSmall || !entry.canDecodeFileData()) return entryChunks(zip, entry, explain)
      return inflate(entry).catch((cause: unknown) => Promise.reject(explain(cause)))
    },
  }
}
