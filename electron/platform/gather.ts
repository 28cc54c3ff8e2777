import type { Readable } from 'node:stream'
import { setTimeout as delay } from 'node:timers/promises'

/** A short answer, such as a tool call, is never kept waiting, and nor is a backlog. */
export const GATHERING = { afterChunks: 50, belowBytes: 16_384, milliseconds: 14 }

/**
 * A chunk costs the same however little it holds, so this has the source of a long trickle hold back for a moment
 * after each. What has come is still handed on at once, or a connection that then broke would take it along.
 */
export function gatherSmallChunks(stream: Readable) {
  const [push, read] = [stream.push.bind(stream), stream._read.bind(stream)]
  let chunks = 0
  let rest: Promise<void> | undefined

  stream.push = (chunk: Buffer | null) => {
    const isTrickle = chunk && ++chunks > GATHERING.afterChunks && chunk.length < GATHERING.belowBytes
    rest = isTrickle ? delay(GATHERING.milliseconds) : undefined
    return push(chunk) && !rest
  }
  stream._read = (size) => (rest ? void rest.then(() => read(size)) : read(size))
}
