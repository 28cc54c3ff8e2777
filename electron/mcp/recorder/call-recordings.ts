import { writeFile as writeThenCall } from 'node:fs'
import { constants, mkdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { promisify } from 'node:util'
import { createFrameLog, type Frame, type FrameLog, type Recording } from '@shared/frame'
import type { RunningCalls } from '../../approvals/running-calls'
import type { Blobs } from '../../store/blobs'

const CALL_LIMITS = { frames: 100, characters: 500_000 }

/** Ended calls that stay in memory. A chat's are on disk as well. */
const RECENT_CALLS = 20

/** Never creates the file, so a late frame cannot bring back part of a deleted chat. */
const REWRITE = constants.O_WRONLY | constants.O_TRUNC

/** Milliseconds. A call that is answered sooner is written once, with its answer. */
const ANSWER_WAIT = 20

/** The one in `fs/promises` takes twice the time of the main thread. */
const writeWhole = promisify(writeThenCall)

/** Only a chat's first file has to make its folder. */
const create = (path: string, text: string) =>
  writeWhole(path, text).catch(async () => {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 })
    await writeWhole(path, text)
  })

export interface RecordingPorts {
  home: string
  blobs: Pick<Blobs, 'read'>
  running: RunningCalls
  log(line: string): void
}

interface Call {
  chatId?: string
  /** The request that began it, which no limit pushes out. */
  first: Frame
  rest: FrameLog
  file: 'none' | 'created'
  isSaveQueued: boolean
  saved: Promise<void>
  answerWait?: NodeJS.Timeout
}

const blobOf = (chatId: string, callId: string) => `${chatId}/frames-${callId}`

function recordingOf({ first, rest }: Call): Recording {
  const { frames, dropped } = rest.read()
  return { frames: [first, ...frames], dropped }
}

/** Each call's own frames. They are stored among its chat's blobs, and so go when the chat does. */
export function createCallRecordings({ home, blobs, running, log }: RecordingPorts) {
  const calls = new Map<string, Call>()

  async function write(call: Call, chatId: string, callId: string) {
    await setImmediate()
    const isNew = call.file === 'none'
    call.file = 'created'
    call.isSaveQueued = false
    const text = JSON.stringify(recordingOf(call))
    const path = join(home, 'blobs', blobOf(chatId, callId))
    await (isNew ? create(path, text) : writeFile(path, text, { flag: REWRITE }))
  }

  function save(call: Call, callId: string) {
    const { chatId } = call
    clearTimeout(call.answerWait)
    // Through its context a timer would keep the call's connection alive.
    call.answerWait = undefined
    if (!chatId || call.isSaveQueued) return
    call.isSaveQueued = true
    call.saved = call.saved
      .then(() => write(call, chatId, callId))
      .catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'ENOENT') log(`Could not store the frames of a call: ${error.message}`)
      })
  }

  function begin(callId: string, first: Frame) {
    const job = running.get(callId)
    if (!job) return
    const ended = [...calls.keys()].filter((id) => !running.has(id))
    for (const id of ended.slice(0, -RECENT_CALLS)) calls.delete(id)
    const rest = createFrameLog(CALL_LIMITS)
    const call: Call = {
      chatId: job.chatId,
      first,
      rest,
      file: 'none',
      isSaveQueued: false,
      saved: Promise.resolve(),
      answerWait: setTimeout(() => save(call, callId), ANSWER_WAIT),
    }
    calls.set(callId, call)
  }

  return {
    add(callId: string, frame: Frame) {
      const call = calls.get(callId)
      if (!call) return begin(callId, frame)
      call.rest.add(frame)
      // Progress can come in floods, so it is stored with the next frame that matters.
      if (frame.kind !== 'notification' || frame.direction === 'sent') save(call, callId)
    },
    /** Resolves when all that is to be stored is. A file that is being rewritten at a quit would be left empty. */
    async flush() {
      for (const [callId, call] of calls) if (call.answerWait) save(call, callId)
      await Promise.all([...calls.values()].map(({ saved }) => saved))
    },

    /** Nothing for a call that sent no frame, or whose frames are gone. */
    async read(callId: string, chatId?: string): Promise<Recording | undefined> {
      const call = calls.get(callId)
      if (call) return recordingOf(call)
      if (!chatId) return undefined
      return blobs
        .read(blobOf(chatId, callId))
        .then((bytes) => JSON.parse(bytes.toString()) as Recording)
        .catch(() => undefined)
    },
  }
}
