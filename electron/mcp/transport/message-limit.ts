import { ProblemError } from '@shared/problem'
import { giveWay } from '../../plumbing/pace'

const MAX_MEGABYTES = 64
const MAX_MESSAGE_BYTES = MAX_MEGABYTES * 1024 * 1024
const EDGE_BYTES = 256
const NEWLINE = 10

/** In a flood, the main thread gives way after this many lines of one chunk, so that Stop is still heard. */
export const LINES_PER_TURN = 50

/** Marks the errors that are made up here on a server's behalf. */
export const TOO_LARGE = 'parley/too-large'
export const tooLarge = () =>
  new ProblemError({ code: 'call-too-large', values: { megabytes: MAX_MEGABYTES } })

// A response has three members, so its id is either before the payload or after it.
const MEMBER = String.raw`"(?:jsonrpc|id)"\s*:\s*[\w".]+\s*`
const OPENING = new RegExp(String.raw`^([^{]*)\{\s*((?:${MEMBER},\s*)*)"(?:result|error)"`)
const CLOSING = new RegExp(String.raw`((?:,\s*${MEMBER})+)\}\s*$`)

/** The request that a response answers, told from its two ends alone, and what stands before it on its line. */
function answered(head: string, tail: string) {
  const [, prefix, before] = OPENING.exec(head) ?? []
  const id = /"id"\s*:\s*"?(\d+)/.exec(`${before} ${CLOSING.exec(tail)?.[1]}`)?.[1]
  return prefix === undefined || id === undefined ? undefined : { prefix, id: Number(id) }
}

/** For a line that is not JSON, the request that it tried to answer. Text before it would make it a log line. */
export function idOfBroken(line: string): number | undefined {
  const [head, tail] = [line.slice(0, EDGE_BYTES), line.slice(-EDGE_BYTES)]
  const request = (head + tail).includes('"jsonrpc"') ? answered(head, tail) : undefined
  return request?.prefix === '' ? request.id : undefined
}

/** An error response to the request that an oversized message answers, so that this request alone fails. */
function standIn(head: string, tail: string): string {
  const request = answered(head, tail)
  // The colon makes the line a comment in an event stream.
  if (!request) return `: dropped a message of over ${MAX_MEGABYTES} MB`
  const error = { code: -32603, message: TOO_LARGE }
  return request.prefix + JSON.stringify({ jsonrpc: '2.0', id: request.id, error })
}

/** Collects one message. Past the limit only its two ends are kept. */
export class MessageBuffer {
  readonly #limit: number
  #chunks: Uint8Array[] = []
  #size = 0
  #head: string | undefined

  constructor(limit = MAX_MESSAGE_BYTES) {
    this.#limit = limit
  }

  push(chunk: Uint8Array): void {
    this.#chunks.push(chunk)
    this.#size += chunk.length
    if (this.#size <= this.#limit) return
    const kept = Buffer.concat(this.#chunks)
    this.#head ??= kept.toString('utf8', 0, EDGE_BYTES)
    this.#chunks = [Buffer.from(kept.subarray(-EDGE_BYTES))]
  }

  take(): Buffer {
    const kept = Buffer.concat(this.#chunks)
    const message = this.#head === undefined ? kept : Buffer.from(standIn(this.#head, kept.toString()))
    this.#chunks = []
    this.#size = 0
    this.#head = undefined
    return message
  }

  /** Takes a chunk of a stream with one message a line, and gives the lines that it completes. */
  *lines(chunk: Uint8Array): Generator<Buffer> {
    let start = 0
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      this.push(chunk.subarray(start, end))
      yield this.take()
    }
    this.push(chunk.subarray(start))
  }
}

export function limitResponse(response: Response, limit = MAX_MESSAGE_BYTES): Response {
  if (!response.body || [204, 205, 304].includes(response.status)) return response
  const buffer = new MessageBuffer(limit)
  let eventBytes = 0
  const events: Transformer<Uint8Array, Uint8Array> = {
    async transform(chunk, output) {
      let count = 0
      for (const line of buffer.lines(chunk)) {
        if (++count % LINES_PER_TURN === 0) await giveWay()
        // An event may spread its data over many lines, and ends at an empty one.
        eventBytes = line.length > 1 ? eventBytes + line.length : 0
        if (eventBytes > limit + EDGE_BYTES) throw tooLarge()
        output.enqueue(line)
        output.enqueue(Uint8Array.of(NEWLINE))
      }
    },
  }
  const whole: Transformer<Uint8Array, Uint8Array> = {
    transform(chunk, output) {
      if ((eventBytes += chunk.length) > limit) throw tooLarge()
      output.enqueue(chunk)
    },
  }
  const isStream = /^text\/event-stream/i.test(response.headers.get('content-type') ?? '')
  const body = response.body.pipeThrough(new TransformStream(isStream ? events : whole))
  return new Response(body, { status: response.status, headers: response.headers })
}
