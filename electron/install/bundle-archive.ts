import { mkdir, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { getFileNameLowLevel, type Entry, type ZipFile } from 'yauzl'
import { BUNDLE_LIMITS } from '@shared/install'
import { ProblemError, toProblem, type ProblemCode } from '@shared/problem'
import { openMemoryZip } from './memory-zip'
import { entryChunks } from './zip-entry'

const MEGABYTE = 2 ** 20
const SIGNATURE = { start: 'MCPB_SIG_V1', end: 'MCPB_SIG_END' }
const MODE = { type: 0o170000, file: 0o100000, folder: 0o040000, executable: 0o111 }
const NOT_ON_WINDOWS =
  /[<>:"|?*\p{Cc}]|[. ]$|^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)|^.{256}/iu
const DEEPEST = 64
const FILES_AT_ONCE = 32

export interface BundleArchive {
  manifest: string
  isSigned: boolean
  /** `program` is made executable too, since an archive packed on Windows marks nothing so. */
  unpack(folder: string, program: string, signal: AbortSignal): Promise<void>
}

const refusal = (code: ProblemCode, name = '') =>
  new ProblemError({ code, values: { name: name.slice(0, 200), ...BUNDLE_LIMITS } })

const modeOf = (entry: Entry) => entry.externalFileAttributes >>> 16

function partsOf(name: string): string[] {
  const parts = name.split('/').filter((part) => part && part !== '.')
  if (/^(\/|[a-z]:)/i.test(name) || parts.includes('..')) throw refusal('bundle-path-escapes', name)
  if (parts.length > DEEPEST || parts.some((part) => NOT_ON_WINDOWS.test(part)))
    throw refusal('bundle-name-unusable', name)
  return parts
}

/** The files by path. All are judged before the first is written. */
async function listFiles(zip: ZipFile): Promise<Map<string, Entry>> {
  if (zip.entryCount > BUNDLE_LIMITS.files) throw refusal('bundle-too-large')
  const files = new Map<string, Entry>()
  // As Windows and macOS compare them.
  const taken = new Map<string, 'file' | 'folder'>()
  let total = 0
  for await (const entry of zip.eachEntry()) {
    const name = getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false)
    const parts = partsOf(name)
    if (![0, MODE.file, MODE.folder].includes(modeOf(entry) & MODE.type)) throw refusal('bundle-link', name)
    total += entry.uncompressedSize
    if (total > BUNDLE_LIMITS.unpackedMegabytes * MEGABYTE) throw refusal('bundle-too-large')
    if (name.endsWith('/') || !parts.length) continue
    let path = ''
    for (const [index, part] of parts.entries()) {
      path += `/${part.normalize().toLowerCase()}`
      const kind = index === parts.length - 1 ? 'file' : 'folder'
      if (taken.has(path) && (kind === 'file' || taken.get(path) === 'file'))
        throw refusal('bundle-name-twice', name)
      taken.set(path, kind)
    }
    if (taken.size > BUNDLE_LIMITS.files * 2) throw refusal('bundle-too-large')
    files.set(parts.join('/'), entry)
  }
  return files
}

function damaged(error: unknown): never {
  if (error instanceof ProblemError) throw error
  throw new ProblemError({ code: 'bundle-damaged', detail: toProblem(error).detail?.slice(0, 300) })
}

export async function openBundle(content: Uint8Array): Promise<BundleArchive> {
  if (content.length > BUNDLE_LIMITS.megabytes * MEGABYTE) throw refusal('bundle-too-large')
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length)
  const isSigned = bytes.subarray(-SIGNATURE.end.length).toString() === SIGNATURE.end
  // Names are decoded here, so that each kind of bad one gets its own message.
  const open = (archive: Buffer) => openMemoryZip(archive, damaged)
  // Some signers declare the signature as the archive's comment, and others merely append it.
  const { zip, contentOf } = await open(bytes)
    .catch((error: unknown) =>
      isSigned ? open(bytes.subarray(0, bytes.lastIndexOf(SIGNATURE.start))) : damaged(error),
    )
    .catch(damaged)
  const files = await listFiles(zip).catch(damaged)
  const manifest = files.get('manifest.json')
  if (!manifest || manifest.uncompressedSize > MEGABYTE) throw refusal('bundle-no-manifest')

  return {
    manifest: await text(entryChunks(zip, manifest, damaged)),
    isSigned,
    async unpack(folder, program, signal) {
      // An earlier attempt may have got part of the way.
      await rm(folder, { recursive: true, force: true })
      const waiting = [...files].reverse()
      const folders = new Map<string, Promise<unknown>>()
      async function writeRest() {
        for (let next = waiting.pop(); next; next = waiting.pop()) {
          const [name, entry] = next
          const path = join(folder, name)
          const mode = modeOf(entry) & MODE.executable || path === program ? 0o755 : 0o644
          const parent = dirname(path)
          if (!folders.has(parent)) folders.set(parent, mkdir(parent, { recursive: true }))
          await folders.get(parent)
          await writeFile(path, await contentOf(entry), { flag: 'wx', mode, signal })
        }
      }
      const writers = Array.from({ length: FILES_AT_ONCE }, writeRest)
      try {
        await Promise.all(writers)
      } finally {
        // After a failure the folder is deleted, so nothing may still be writing to it.
        waiting.length = 0
        await Promise.allSettled(writers)
      }
    },
  }
}
