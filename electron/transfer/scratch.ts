import { mkdir, mkdtemp, rm } from 'node:fs/promises'
import { join } from 'node:path'

const folderIn = (home: string) => join(home, 'transfer')
const remove = (path: string) => rm(path, { recursive: true, force: true })

/** In the data folder and not the system's, since what passes through it can hold keys. */
export async function makeScratch(home: string, cleanUp: AsyncDisposableStack): Promise<string> {
  await mkdir(folderIn(home), { recursive: true, mode: 0o700 })
  return cleanUp.adopt(await mkdtemp(join(folderIn(home), 'job-')), remove)
}

/** Removes what a crash left behind. */
export const clearScratch = (home: string) => remove(folderIn(home))
