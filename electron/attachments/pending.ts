import { setTimeout as delay } from 'node:timers/promises'
import { checkFileSize } from '@shared/attachment-limits'
import type { AttachmentState } from '@shared/ipc/attachments'
import type { OutputPart } from '@shared/message'
import { toProblem } from '@shared/problem'
import type { Blobs } from '../store/blobs'
import { copyPart, storeText } from '../store/tool-output'
import type { Reading } from './readers/reading'

const READERS_AT_ONCE = 2
const PROGRESS_INTERVAL = 200

interface Upload {
  id: string
  name: string
  bytes: Uint8Array
  imageType?: string
}

interface Entry {
  state: AttachmentState
  stop: AbortController
  /** Settles once nothing more will be stored. Missing while the file waits for its turn. */
  work?: Promise<void>
}

type Read = (
  file: Upload,
  control: { signal: AbortSignal; onProgress(share: number): void },
) => Promise<Reading>

const ownerOf = (id: string) => `draft-${id}`

/** Attachments that have yet to be sent. Each owns a folder of blobs, so that removing it leaves nothing. */
export function createPending(blobs: Blobs, read: Read) {
  const entries = new Map<string, Entry>()
  const waiting: (() => Promise<void>)[] = []
  let readers = 0
  const putFor = (id: string) => (content: string | Uint8Array) => blobs.put(ownerOf(id), content)

  async function store(file: Upload, entry: Entry): Promise<AttachmentState> {
    const { id, name: uri, bytes, imageType: mimeType } = file
    if (mimeType) {
      const blob = await putFor(id)(bytes)
      return { kind: 'ready', part: { type: 'image', mimeType, blob, size: bytes.length, uri }, notes: [] }
    }
    const { text, notes } = await read(file, {
      signal: entry.stop.signal,
      onProgress(share) {
        if (entry.state.kind === 'reading') entry.state = { kind: 'reading', share }
      },
    })
    return { kind: 'ready', part: await storeText(text, putFor(id), uri), notes }
  }

  async function work(file: Upload, entry: Entry) {
    if (entry.stop.signal.aborted) return
    entry.state = await store(file, entry).catch((error) => ({ kind: 'failed', problem: toProblem(error) }))
  }

  async function takeTurns() {
    readers++
    for (let next = waiting.shift(); next; next = waiting.shift()) await next()
    readers--
  }

  return {
    add(file: Upload) {
      checkFileSize(file.bytes.length)
      const entry: Entry = { state: { kind: 'reading' }, stop: new AbortController() }
      entries.set(file.id, entry)
      waiting.push(() => (entry.work = work(file, entry)))
      if (readers < READERS_AT_ONCE) void takeTurns()
    },
    async follow(id: string): Promise<AttachmentState> {
      const entry = entries.get(id)
      if (!entry) return { kind: 'failed', problem: { code: 'attachment-stopped' } }
      await Promise.race([delay(PROGRESS_INTERVAL), ...(entry.work ? [entry.work] : [])])
      return entry.state
    },
    hold: (id: string, part: OutputPart) => copyPart(part, blobs.read, putFor(id)),
    async discard(id: string) {
      const entry = entries.get(id)
      entries.delete(id)
      entry?.stop.abort()
      await entry?.work
      await blobs.removeAll(ownerOf(id))
    },
  }
}
