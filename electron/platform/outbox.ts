import type { Update } from '@shared/state'

/** Milliseconds between batches: a frame, and more after a full one, up to ten batches a second. */
const PAUSE = { least: 16, perUpdate: 8, most: 100 }

/**
 * Sends the first update at once, and gathers those that follow closely. A step of the loop makes a dozen, and a
 * window that drew each of many quick steps would take the processor from the next.
 */
export function createOutbox(send: (updates: Update[]) => void) {
  let waiting: Update[] = []
  let timer: NodeJS.Timeout | undefined

  function flush() {
    if (waiting.length) send(waiting)
    waiting = []
  }

  function tick() {
    const pause = Math.min(Math.max(PAUSE.least, waiting.length * PAUSE.perUpdate), PAUSE.most)
    timer = waiting.length ? setTimeout(tick, pause) : undefined
    flush()
  }

  return {
    flush,
    add(update: Update) {
      waiting.push(update)
      if (!timer) tick()
    },
  }
}
