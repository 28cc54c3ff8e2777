import { randomUUID } from 'node:crypto'
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'

/** Holds what belongs to no chat, such as the output of a tool run by hand. Emptied at start. */
export const SCRATCH = 'scratch'

export type Blobs = ReturnType<typeof createBlobs>

/** Large and binary content as files, one folder per chat. A blob's id is `owner/name`. */
export function createBlobs(folder: string) {
  return {
    async put(owner: string, content: string | Uint8Array): Promise<string> {
      const id = `${owner}/${randomUUID()}`
      await mkdir(join(folder, owner), { recursive: true, mode: 0o700 })
      await writeFile(join(folder, id), content)
      return id
    },
    async read(id: string): Promise<Buffer<ArrayBuffer>> {
      if (!/^[\w-]+\/[\w-]+$/.test(id)) throw new Error(`Not a blob id: ${id}`)
      return readFile(join(folder, id))
    },
    removeAll: (owner: string) => rm(join(folder, owner), { recursive: true, force: true }),
  }
}
