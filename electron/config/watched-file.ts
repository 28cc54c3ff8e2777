import { existsSync, mkdirSync, realpathSync, watch, type FSWatcher } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { ProblemError, toProblem, type Problem } from '@shared/problem'
import { takeTurns } from '../plumbing/take-turns'
import { unwritable } from '../plumbing/unwritable'
import { readTextFile } from './text-file'

/** A missing file reads as empty. So does an unreadable one, which comes with its problem. */
export interface FileContent {
  text: string
  problem?: Problem
}

export interface WatchedFile {
  readonly content: FileContent
  /**
   * Writes what `change` makes of the text now on disk, one update at a time. `onChange` has run by the
   * time it resolves. It rejects, and writes nothing, if `change` throws or the file is unreadable.
   */
  update(change: (text: string) => string): Promise<void>
  close(): void
}

/** Editors save in several steps, with an empty or missing file between them. */
const SETTLE_MS = 80
const OWNER_ONLY = 0o600

function read(path: string): FileContent {
  try {
    return { text: readTextFile(path) ?? '' }
  } catch (error) {
    return { text: '', problem: toProblem(error) }
  }
}

/** Replaces the file in one step, through a symlink and keeping its mode. A new file is for its owner only. */
export async function writeTextFile(path: string, text: string): Promise<void> {
  const { writeFile } = await import('atomically')
  try {
    await writeFile(path, text, existsSync(path) ? {} : { mode: OWNER_ONLY })
  } catch (cause) {
    throw unwritable(path, cause)
  }
}

/** `onChange` runs for every later change of content, ours or not, but not for the first read. */
export function openWatchedFile(path: string, onChange: (content: FileContent) => void): WatchedFile {
  const watchers = new Map<string, FSWatcher>()
  const inTurn = takeTurns()
  let timer: NodeJS.Timeout | undefined
  let closed = false

  // A watch on the file itself would end when an editor replaces it, so its folder is watched.
  function watchFolderOf(file: string) {
    if (watchers.has(file)) return
    const watcher = watch(dirname(file), { persistent: false }, (_event, name) => {
      if (name && name !== basename(file)) return
      clearTimeout(timer)
      timer = setTimeout(refresh, SETTLE_MS)
    })
    watchers.set(file, watcher)
    watcher.on('error', () => watchers.delete(file))
  }

  function follow() {
    try {
      mkdirSync(dirname(path), { recursive: true })
      watchFolderOf(join(realpathSync.native(dirname(path)), basename(path)))
      if (existsSync(path)) watchFolderOf(realpathSync.native(path))
    } catch {
      // Some file systems cannot be watched. Updates read the disk first, so no outside edit is lost.
    }
  }

  function refresh() {
    if (!closed) follow()
    const next = read(path)
    if (isDeepStrictEqual(next, content)) return
    content = next
    if (!closed) onChange(content)
  }

  async function apply(change: (text: string) => string) {
    refresh()
    if (content.problem) throw new ProblemError(content.problem)
    const text = change(content.text)
    if (text === content.text) return
    await writeTextFile(path, text)
    refresh()
  }

  follow()
  let content = read(path)

  return {
    get content() {
      return content
    },
    update: (change) => inTurn(() => apply(change)),
    close() {
      closed = true
      clearTimeout(timer)
      for (const watcher of watchers.values()) watcher.close()
    },
  }
}
