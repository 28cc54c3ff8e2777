import { createWriteStream } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { ZipFile } from 'yazl'
import type { Message } from '@shared/message'
import { unwritable } from '../../plumbing/unwritable'
import { appPlaces } from '../apps'
import { BACKUP_FORMAT, blobsIn } from '../format'
import type { Job } from '../job'
import type { TransferPorts } from '../ports'
import { openReadOut } from '../read-out'
import { packSetup } from './setup'

/** Ends the name of a backup that is being written. */
export const PARTIAL = '.partial'

const COMPRESSED = /^(image\/(png|jpeg|webp|gif)|audio\/(mpeg|ogg|mp4))$/

/** Pictures and sound are compressed already. Trying again would take most of a backup's time. */
function mediaIn(messages: Message[]): string[] {
  const parts = messages.flatMap((message) =>
    message.role === 'assistant'
      ? message.calls.flatMap(({ state }) => (state.kind === 'done' ? state.output.parts : []))
      : (message.attachments ?? []),
  )
  return parts.flatMap((part) => ('blob' in part && COMPRESSED.test(part.mimeType) ? part.blob : []))
}

/** The file appears under its name only once it is whole. */
export async function writeBackup(
  ports: TransferPorts,
  path: string,
  passphrase: string | undefined,
  job: Job,
) {
  const readOut = await openReadOut(ports)
  const setup = { ...(await packSetup(ports, passphrase)), assistants: readOut.assistants() }
  const ids = ports.database.rows<{ id: string }>('SELECT id FROM chats ORDER BY rowid')
  const zip = new ZipFile()
  const output = zip.outputStream as Readable
  const fail = (error: Error) => output.destroy(error)
  zip.on('error', fail)

  function addBlob(id: string, compress: boolean) {
    zip.addReadStreamLazy(`blobs/${id}`, { compress }, (give) => {
      if (!output.destroyed)
        readOut.blob(id).then((bytes) => give(null, Readable.from(bytes ? [bytes] : [])), fail)
    })
  }

  async function* chats() {
    const blobs = new Set<string>()
    const media = new Set<string>()
    let separator = ''
    yield '['
    for (const [index, { id }] of ids.entries()) {
      job.progress = { step: 'packing', share: index / ids.length }
      const chat = readOut.chat(id)
      if (!chat?.leafId) continue
      const messages = await readOut.messages(id, job)
      for (const blob of blobsIn(messages)) blobs.add(blob)
      for (const blob of appPlaces(messages).flatMap((place) => place.blobs)) blobs.add(blob)
      for (const blob of mediaIn(messages)) media.add(blob)
      yield `${separator}\n${JSON.stringify({ chat, messages })}`
      separator = ','
    }
    yield '\n]\n'
    for (const id of blobs) if (readOut.hasBlob(id)) addBlob(id, !media.has(id))
    zip.end()
  }

  const manifest = { ...BACKUP_FORMAT, app: ports.version, createdAt: new Date().toISOString() }
  zip.addBuffer(Buffer.from(JSON.stringify(manifest, null, 2)), 'parley-backup.json')
  zip.addBuffer(Buffer.from(JSON.stringify(setup, null, 2)), 'setup.json')
  zip.addReadStream(Readable.from(chats(), { objectMode: false }).on('error', fail), 'chats.json')

  const partial = path + PARTIAL
  try {
    await pipeline(output, createWriteStream(partial, { mode: 0o600, flush: true }), { signal: job.signal })
    await rename(partial, path)
  } catch (cause) {
    await rm(partial, { force: true }).catch(() => {})
    throw unwritable(path, cause)
  }
}
