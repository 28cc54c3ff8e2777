import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { openPromise } from 'yauzl'
import { ProblemError, toProblem } from '@shared/problem'
import { TRANSFER_LIMITS } from '@shared/transfer'
import { entryChunks } from '../../install/zip-entry'
import type { Job } from '../job'

/** A file on disk or in an archive. Its name is only ever compared and shown. */
export interface Input {
  name: string
  size: number
  chunks(): AsyncIterable<Buffer> | Iterable<Buffer>
}

export function damaged(name: string, cause: unknown): ProblemError {
  if (cause instanceof ProblemError) return cause
  const detail = toProblem(cause).detail?.slice(0, 300)
  return new ProblemError({ code: 'transfer-damaged', values: { name }, detail }, { cause })
}

export const itemTooLarge = (name: string) =>
  new ProblemError({ code: 'transfer-item-too-large', values: { name, ...TRANSFER_LIMITS } })

const tooLarge = () => new ProblemError({ code: 'transfer-too-large', values: TRANSFER_LIMITS })

export async function fileInput(path: string): Promise<Input> {
  const stats = await stat(path).catch(() => undefined)
  // Reading a pipe or a device might never end.
  if (!stats?.isFile()) throw new ProblemError({ code: 'file-unreadable', values: { path } })
  return { name: basename(path), size: stats.size, chunks: () => createReadStream(path) }
}

export async function openArchive(path: string, job: Job, cleanUp: AsyncDisposableStack): Promise<Input[]> {
  try {
    const zip = cleanUp.adopt(await openPromise(path, { autoClose: false }), (opened) => opened.close())
    if (zip.entryCount > TRANSFER_LIMITS.archiveEntries) throw tooLarge()
    const inputs: Input[] = []
    for await (const entry of zip.eachEntry()) {
      await job.pause()
      const { fileName: name, uncompressedSize: size } = entry
      inputs.push({ name, size, chunks: () => entryChunks(zip, entry, (cause) => damaged(name, cause)) })
    }
    return inputs
  } catch (error) {
    throw damaged(basename(path), error)
  }
}

/** The same inputs, held together to the size limit, and reporting how much of them has been read. */
export function metered(inputs: Input[], job: Job): Input[] {
  const total = inputs.reduce((sum, { size }) => sum + size, 0)
  if (total > TRANSFER_LIMITS.readGigabytes * 2 ** 30) throw tooLarge()
  let done = 0
  return inputs.map((input) => ({
    ...input,
    async *chunks() {
      for await (const chunk of input.chunks()) {
        job.progress = { step: 'reading', share: (done += chunk.length) / total }
        await job.pause()
        yield chunk
      }
    },
  }))
}

export async function readBytes(input: Input): Promise<Buffer> {
  if (input.size > TRANSFER_LIMITS.itemMegabytes * 2 ** 20) throw itemTooLarge(input.name)
  return Buffer.concat(await Array.fromAsync(input.chunks()))
}
