/** One JSON-RPC message as the recorder keeps it. Every text in it is masked. */
export interface Frame {
  /** Counts up across all servers, so a reader can ask for what came after. */
  index: number
  at: number
  direction: 'sent' | 'received'
  kind: 'request' | 'notification' | 'result' | 'error'
  /** A response carries the method of its request. */
  method?: string
  id?: string
  /** What it is about: the tool, prompt or resource that it names, or the start of its message. */
  subject?: string
  callId?: string
  /** Milliseconds from the request to this response. */
  took?: number
  /** The message as JSON. */
  text: string
  isCut?: true
}

export interface Recording {
  frames: Frame[]
  /** How many frames the limits pushed out. */
  dropped: number
}

interface Limits {
  frames: number
  characters: number
}

export const WIRE_LIMITS: Limits = { frames: 1000, characters: 2_000_000 }

/** The newest frames. Notifications have limits of their own, so a flood of them pushes out nothing else. */
export function createFrameLog(limits: Limits) {
  const newLane = () => ({ frames: [] as Frame[], characters: 0 })
  const notifications = newLane()
  const exchanges = newLane()
  let dropped = 0

  return {
    add(frame: Frame) {
      const lane = frame.kind === 'notification' ? notifications : exchanges
      lane.frames.push(frame)
      lane.characters += frame.text.length
      while (lane.frames.length > limits.frames || lane.characters > limits.characters) {
        lane.characters -= lane.frames.shift()?.text.length ?? 0
        dropped++
      }
    },
    read(after = 0): Recording {
      const frames = [...exchanges.frames, ...notifications.frames].filter(({ index }) => index > after)
      return { frames: frames.sort((a, b) => a.index - b.index), dropped }
    },
  }
}

export type FrameLog = ReturnType<typeof createFrameLog>
