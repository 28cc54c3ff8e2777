import { spawnSync } from 'node:child_process'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const MEGABYTES = 32

const succeeds = (command, ...args) => spawnSync(command, args).status === 0

/** Puts a small disk in memory in the place of an empty folder. Gives nothing where we may not mount one. */
export function mountSmallDisk(folder: string) {
  if (
    process.platform !== 'linux' ||
    !succeeds('mount', '-t', 'tmpfs', '-o', `size=${MEGABYTES}m`, 'parley-test', folder)
  )
    return undefined
  const filler = join(folder, 'filler')

  function remount(mode: 'ro' | 'rw') {
    return succeeds('mount', '-o', `remount,${mode}`, folder)
  }

  return {
    fill() {
      try {
        writeFileSync(filler, Buffer.alloc(MEGABYTES * 2 ** 20), { flag: 'a' })
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error
      }
    },
    free: () => rmSync(filler),
    /** False while any file on it is open for writing. */
    remount,
    unmount: () => void succeeds('umount', '--lazy', folder),
  }
}
