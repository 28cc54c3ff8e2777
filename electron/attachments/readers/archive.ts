import { posix } from 'node:path'
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'
import { unzipSync } from 'fflate'
import { LIMITS, MEGABYTE } from '@shared/attachment-limits'
import { ProblemError } from '@shared/problem'
import { parseXml, type Consumers, type Element } from './xml'

/** One XML file in an Office archive. */
export interface Part {
  parse(consumers?: Consumers): Element
  /** The part that a relationship id in this one points to. */
  byId(id: string | undefined): Part | undefined
  /** The first related part of a kind, such as `styles`. */
  byKind(kind: string): Part | undefined
  /** The outside address that a relationship id points to. */
  address(id: string | undefined): string | undefined
}

/** Not with yauzl, which refuses a file that has bytes after its end, as downloads from web pages often do. */
function unpack(bytes: Uint8Array): Map<string, Uint8Array> {
  const megabytes = LIMITS.unpackedMegabytes
  let total = 0
  const files = unzipSync(bytes, {
    // An entry is unpacked into the size that it declares, so one that lies about it gains nothing.
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/i.test(name)) return false
      total += originalSize
      if (total > megabytes * MEGABYTE)
        throw new ProblemError({ code: 'attachment-expands', values: { megabytes } })
      return true
    },
  })
  return new Map(
    Object.entries(files).map(([name, file]) => [`/${name.replaceAll('\\', '/').toLowerCase()}`, file]),
  )
}

/** The archive itself, as a part whose relationships lead to the document. */
export function openArchive(bytes: Uint8Array): Part {
  const files = unpack(bytes)

  function parse(path: string, consumers?: Consumers) {
    const file = files.get(path)
    if (!file) throw new Error(`${path} is missing.`)
    return parseXml(new TextDecoder(getBOMEncoding(file) ?? 'utf-8').decode(file), consumers)
  }

  function partAt(path: string): Part {
    const folder = posix.dirname(path)
    const listPath = posix.join(folder, '_rels', `${posix.basename(path)}.rels`)
    const list = files.has(listPath) ? parse(listPath).children.map(({ attributes }) => attributes) : []
    const targets = new Map(list.map(({ Id, Target }) => [Id, Target]))
    const follow = (target?: string) =>
      target ? partAt(posix.resolve(folder, target.toLowerCase())) : undefined
    return {
      parse: (consumers) => parse(path, consumers),
      byId: (id) => follow(targets.get(id)),
      byKind: (kind) => follow(list.find(({ Type }) => Type?.endsWith(`/${kind}`))?.Target),
      address: (id) => targets.get(id),
    }
  }

  return partAt('/')
}
