import { isUtf8 } from 'node:buffer'
import { readFile, stat } from 'node:fs/promises'

const MOST_MEGABYTES = 10

async function readBytes(path: string): Promise<Buffer> {
  const stats = await stat(path)
  if (!stats.isFile()) throw new Error(`${path} is not a file.`)
  if (stats.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`${path} is larger than ${MOST_MEGABYTES} MB.`)
  return readFile(path)
}

export async function readTextAt(path: string): Promise<string> {
  const bytes = await readBytes(path)
  if (!bytes.length) return ''
  const { readText } = await import('../../../electron/attachments/readers/text')
  try {
    const { locale } = Intl.DateTimeFormat().resolvedOptions()
    return readText(bytes, { locale }).text
  } catch (cause) {
    throw new Error(`${path} is not a text file. The user can attach a document to a message.`, { cause })
  }
}

/** The file's text with one passage replaced, and all else as it was. */
export async function replaceOnce(path: string, passage: string, replacement: string): Promise<string> {
  const bytes = await readBytes(path)
  if (!isUtf8(bytes)) throw new Error(`${path} is not in UTF-8, and editing it would damage it.`)
  const text = bytes.toString()
  // Reading shows every line break as \n.
  const asInFile = (lines: string) => (text.includes('\r\n') ? lines.replace(/\r?\n/g, '\r\n') : lines)
  const pieces = text.split(asInFile(passage))
  if (pieces.length !== 2) throw new Error(`old_text occurs ${pieces.length - 1} times, and must occur once.`)
  return pieces.join(asInFile(replacement))
}
