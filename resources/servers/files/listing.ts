import type { Dirent } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join, matchesGlob, sep } from 'node:path'

const MOST_FOUND = 200
const MOST_SEARCHED = 200_000

const mark = (entry: Dirent) => (entry.isDirectory() ? sep : '')

export async function listFolder(folder: string): Promise<string> {
  const entries = await readdir(folder, { withFileTypes: true })
  return entries.map((entry) => entry.name + mark(entry)).join('\n') || 'The folder is empty.'
}

/** Nearest first. A link is named but never entered. */
export async function findFiles(folders: string[], name: string, signal: AbortSignal): Promise<string> {
  const wanted = name.toLowerCase().replace(/^\*\*\//, '')
  const matches = (found: string) =>
    found.includes(wanted) || (/[*?]/.test(wanted) && matchesGlob(found, wanted))
  const waiting = new Set(folders)
  const found: string[] = []
  let searched = 0
  for (const folder of waiting) {
    signal.throwIfAborted()
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      if (found.length === MOST_FOUND || ++searched > MOST_SEARCHED) {
        return [...found, '[Stopped early. Give a narrower name or path.]'].join('\n')
      }
      const path = join(folder, entry.name)
      if (matches(entry.name.toLowerCase())) found.push(path + mark(entry))
      if (entry.isDirectory()) waiting.add(path)
    }
  }
  return found.join('\n') || 'Nothing has such a name.'
}
