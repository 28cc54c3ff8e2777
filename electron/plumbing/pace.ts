import { setTimeout as delay } from 'node:timers/promises'

/** Milliseconds: half a frame. */
const STINT = 8

/** The main thread also carries every key and click to the window. This lets those through. */
export const giveWay = () => delay(1)

/** For work of many small steps: gives each item, and gives way whenever the work has gone on for a while. */
export async function* paced<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let since = performance.now()
  for (const item of items) {
    if (performance.now() - since > STINT) {
      await giveWay()
      since = performance.now()
    }
    yield item
  }
}
