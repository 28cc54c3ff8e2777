import { ProblemError, toProblem } from '@shared/problem'
import { checkLength, type Reading, type ReadOptions } from './reading'

const ZIP = Buffer.from('PK\x03\x04')
const COMPOUND_FILE = Buffer.from('d0cf11e0a1b11ae1', 'hex')
/** A locked .docx, .xlsx or .pptx is a compound file, as the old formats are, with a stream of this name. */
const ENCRYPTED = Buffer.from('EncryptedPackage', 'utf16le')

/** The content decides, because WPS and web exports often give a file another format's extension. */
async function readByContent(name: string, bytes: Buffer, options: ReadOptions): Promise<Reading> {
  const startsWith = (mark: Buffer) => bytes.subarray(0, mark.length).equals(mark)
  if (!bytes.length) throw new ProblemError({ code: 'attachment-empty' })
  if (startsWith(COMPOUND_FILE))
    throw new ProblemError({
      code: bytes.includes(ENCRYPTED) ? 'attachment-locked' : 'attachment-old-format',
    })
  if (startsWith(Buffer.from('{\\rtf'))) throw new ProblemError({ code: 'attachment-old-format' })
  if (startsWith(ZIP)) return (await import('./office')).readOffice(bytes, options)
  if (startsWith(Buffer.from('%PDF-')) || /\.pdf$/i.test(name))
    return (await import('./pdf')).readPdf(bytes, options)
  if (/\.(docx|xlsx|pptx)$/i.test(name)) throw new ProblemError({ code: 'attachment-broken' })
  return (await import('./text')).readText(bytes, options)
}

export async function readFile(name: string, bytes: Buffer, options: ReadOptions): Promise<Reading> {
  try {
    const reading = await readByContent(name, bytes, options)
    if (!reading.text.trim()) throw new ProblemError({ code: 'attachment-empty' })
    checkLength(reading.text.length)
    return reading
  } catch (cause) {
    if (cause instanceof ProblemError) throw cause
    throw new ProblemError({ ...toProblem(cause), code: 'attachment-broken' }, { cause })
  }
}
