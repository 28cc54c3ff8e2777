import { randomUUID } from 'node:crypto'
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { wholeCharacters } from '@shared/whole-characters'
import { storageFault } from './storage-fault'

/** Holds what belongs to no chat, such as the output of a tool run by hand. Emptied at start. */
export const SCRATCH = 'scratch'

const SLICE_LENGTH = 500_000

/** A text is encoded on the main thread, so a long one goes a slice at a time. */
function* slicesOf(text: string) {
  for (let rest = text; rest;) {
    const slice = wholeCharacters(rest, SLICE_LENGTH)
    yield slice
    rest = rest.slice(slice.length)
  }
}

export type Blobs = ReturnType<typeof createBlobs>

/** Large and binary content as files, one folder per chat. A blob's id is `owner/name`. */
export function createBlobs(folder: string) {
  return {
    async put(owner: string, content: string | Uint8Array): Promise<string> {
      const id = `${owner}/${randomUUID()}`
      try {
        await mkdir(join(folder, owner), { recursive: true, mode: 0o700 })
        await writeFile(join(folder, id), typeof content === 'string' ? slicesOf(content) : content)
        return id
      } catch (error) {
        // Half a file would hold on to the last of a full disk.
        await rm(join(folder, id)).catch(() => {})
        throw storageFault(error, dirname(folder))
      }
    },
    async read(id: string): Promise<Buffer<ArrayBuffer>> {
      if (!/^[\w-]+\/[\w-]+$/.test(id)) throw new Error(`Not a blob id: ${id}`)
      return readFile(join(folder, id))
    },
    removeAll: (owner: string) => rm(join(folder, owner), { recursive: true, force: true }),
  }
}
