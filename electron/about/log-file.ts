import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import logger from 'electron-log/node'
import { version } from '../../package.json'
import { maskRecognised } from '../config/mask'

/** In bytes. A full file takes the place of the one before it, so there are never more than two. */
const LARGEST_FILE = 512 * 1024
const LONGEST_ENTRY = 4000

/** Parsers and libraries put the data that they stumbled on in double quotes, and it may be from a chat. */
const QUOTED = /".*"|".*$/s

const inLogs = (home: string, name: string) => join(home, 'logs', name)

function open(home: string) {
  const { file } = logger.transports
  logger.transports.console.level = false
  file.resolvePathFn = () => inLogs(home, 'parley.log')
  file.format = `[{y}-{m}-{d} {h}:{i}:{s} ${version}] {text}`
  file.maxSize = LARGEST_FILE
  file.writeOptions = { flag: 'a', mode: 0o600, encoding: 'utf8' }
  return file
}

/** Masks before cutting, because half a secret would not be recognised. */
function tidy(entry: string): string {
  const plain = stripVTControlCharacters(entry.slice(0, 16 * LONGEST_ENTRY)).replace(QUOTED, '"…"')
  // Indented, no line of an entry can pass for an entry of its own.
  return plain
    .split(/\r\n?|\n/)
    .map(maskRecognised)
    .join('\n  ')
    .slice(0, LONGEST_ENTRY)
}

/** An entry that cannot be written, as on a full disk, is dropped. */
export function writeLog(home: string, entry: string) {
  open(home)
  logger.error(tidy(entry))
}

/** Makes the file if there is none yet. */
export const logPath = (home: string) => open(home).getFile().path

export async function lastLogLines(home: string, count: number): Promise<string[]> {
  const read = (name: string) => readFile(inLogs(home, name), 'utf8').catch(() => '')
  const texts = await Promise.all(['parley.old.log', 'parley.log'].map(read))
  return texts.join('').split(/\r?\n/).filter(Boolean).slice(-count)
}
