import { createFrameLog, WIRE_LIMITS, type Frame, type FrameLog, type Recording } from '@shared/frame'
import type { Masker } from '../../config/mask'
import { isFields } from '../../plumbing/json'
import { createCallRecordings, type RecordingPorts } from './call-recordings'
import { excerpt, maskedStart } from './excerpt'
import { createTies, idOf } from './ties'

/** Characters kept of one frame. */
const FRAME_ROOM = 200_000
const NOTIFICATION_ROOM = 8000
const LABEL_LENGTH = 200

export type Recorder = ReturnType<typeof createRecorder>

/** Keeps the newest frames of each server, and the frames of each tool call. */
export function createRecorder(ports: RecordingPorts & { masker: Masker }) {
  const { masker, running } = ports
  const calls = createCallRecordings(ports)
  const servers = new Map<string, { log: FrameLog; tie: ReturnType<typeof createTies> }>()
  let count = 0

  function wireOf(server: string) {
    const wire = servers.get(server) ?? { log: createFrameLog(WIRE_LIMITS), tie: createTies(server, running) }
    servers.set(server, wire)
    return wire
  }

  function label(text?: string) {
    if (text === undefined) return undefined
    const start = maskedStart(text, LABEL_LENGTH, masker.text)
    // A slice would keep the whole of a long text alive.
    return text.length > LABEL_LENGTH ? structuredClone(start) : start
  }

  return {
    record(this: void, server: string, direction: Frame['direction'], message: unknown, callId?: string) {
      const at = Date.now()
      const { log, tie } = wireOf(server)
      const fields = isFields(message) ? message : {}
      const tied = tie(direction, fields, performance.now(), callId)
      const frame: Frame = {
        ...tied,
        index: ++count,
        at,
        direction,
        id: label(idOf(fields.id)),
        method: label(tied.method),
        subject: label(tied.subject),
        ...excerpt(message, tied.kind === 'notification' ? NOTIFICATION_ROOM : FRAME_ROOM, masker),
      }
      log.add(frame)
      if (frame.callId) calls.add(frame.callId, frame)
    },
    ofCall: calls.read,
    flush: calls.flush,
    ofServer: (server: string, after: number): Recording =>
      servers.get(server)?.log.read(after) ?? { frames: [], dropped: 0 },
    /** Calls keep their own frames. */
    clear(server: string) {
      const wire = servers.get(server)
      if (wire) wire.log = createFrameLog(WIRE_LIMITS)
    },
  }
}
