/** Over HTTP each reply takes a connection of its own. */
const MOST_UNDER_WAY = 6
const MOST_WAITING = 1000

/** Sends replies a few at a time. A server that asks faster than it takes them would otherwise fill our memory. */
export function createReplyQueue(): (send: () => Promise<void>) => Promise<void> {
  const waiting: (() => void)[] = []
  let underWay = 0

  return async (send) => {
    if (waiting.length >= MOST_WAITING)
      throw new Error(`The server has left ${MOST_WAITING} replies unread, so this one is dropped`)
    if (underWay < MOST_UNDER_WAY) underWay++
    else await new Promise<void>((begin) => waiting.push(begin))
    try {
      await send()
    } finally {
      const next = waiting.shift()
      if (next) next()
      else underWay--
    }
  }
}
