import { homedir } from 'node:os'
import { join, posix } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('../..', import.meta.url))

export const inProject = (...parts) => join(root, ...parts)

/** Only Linux has a runtime of ours to keep. Electron's installer has its own cache everywhere. */
export function cacheFolder(env = process.env, home = homedir()) {
  return posix.join(env.XDG_CACHE_HOME || posix.join(home, '.cache'), 'parley-runtime')
}
