import { readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { ProblemError } from '@shared/problem'
import type { StoredBackup } from '@shared/transfer'
import { PARTIAL } from './write-backup'

/** A place that holds backups. */
export interface Shelf {
  /** Every file there, whoever wrote it. */
  list(): Promise<StoredBackup[]>
  /** `write` makes the file at the path that it is given. */
  put(name: string, write: (path: string) => Promise<void>): Promise<void>
  /** Gives a path on this computer. */
  get(name: string): Promise<string>
  remove(name: string): Promise<void>
}

export function folderShelf(folder: string): Shelf {
  return {
    async list() {
      const names = await readdir(folder).catch((cause: unknown) => {
        throw new ProblemError({ code: 'backup-folder', values: { path: folder } }, { cause })
      })
      const zips = names.filter((name) => name.endsWith('.zip') || name.endsWith(`.zip${PARTIAL}`))
      return Promise.all(zips.map(async (name) => ({ name, size: (await stat(join(folder, name))).size })))
    },
    put: (name, write) => write(join(folder, name)),
    get: async (name) => join(folder, name),
    remove: (name) => rm(join(folder, name), { force: true }),
  }
}
