import { setTimeout as delay } from 'node:timers/promises'
import { otherChats } from '../content.mjs'
import { usingMain } from '../main-process.mjs'
import { isIdle } from '../page.mjs'
import { script, takeTurn, untilTools } from '../servers.mjs'

const CHATS = 25
const TURNS_PER_CHAT = 20
const RESTARTS_PER_CHAT = 4
/** Caches and heaps have filled by the end of this chat. */
const EARLY = 15

const ECHO = [['load__echo', { text: 'hello' }]]

const counts = {
  memory: ['Memory', 'MiB'],
  mainHeap: ["The main process's heap", 'MiB'],
  heap: ["The page's heap", 'MiB'],
  listeners: ["The page's listeners", ''],
  nodes: ["The page's nodes", ''],
  handles: ["The main process's handles", ''],
  processes: ['Processes', ''],
}

export const rows = Object.entries(counts).map(([name, [title, unit]]) => [
  `${title} after 500 turns and 100 restarts, beside 300 and 60`,
  `${name}Late`,
  unit,
  `${name}Early`,
])

export const prepare = (bench) =>
  bench.prepare('parley', 'soak', {
    servers: { load: bench.fixture('load-server.mjs') },
    // Enough to fill the sidebar from the start.
    chats: otherChats(60, 2),
  })

/** Runs in the page. Makes a call, and gives the first event of `type` that then comes and holds `words`. */
async function callUntil(name, input, type, words = '') {
  if (!window.hear) window.parley.subscribe((updates) => JSON.parse(updates).forEach(window.hear))
  let heard
  window.hear = ({ event }) => {
    if (event?.type === type && JSON.stringify(event).includes(words)) heard = event
  }
  await window.parley.invoke(name, input ?? undefined)
  for (;;) {
    if (heard) return heard
    await new Promise((resolve) => setTimeout(resolve, 10))
    // Any answer brings along the events that are being gathered, which saves a minute in all.
    await window.parley.invoke('app.dataFolder')
  }
}

async function count(app, main, suffix) {
  await app.until(isIdle)
  for (const side of [app, main]) await side.send('HeapProfiler.collectGarbage')
  await delay(500)
  const { jsEventListeners: listeners, nodes } = await app.send('Memory.getDOMCounters')
  const heap = (await app.send('Runtime.getHeapUsage')).usedSize / 2 ** 20
  const found = {
    memory: app.mebibytes(),
    mainHeap: await main.evaluate(() => process.memoryUsage().heapUsed / 2 ** 20),
    heap,
    listeners,
    nodes,
    handles: app.handles(),
    processes: app.processes(),
  }
  return Object.fromEntries(Object.entries(found).map(([name, value]) => [name + suffix, value]))
}

/** It is long, and counts rather than times, so one round does. */
export async function round(bench, number) {
  if (number) return
  await usingMain(bench, 'soak', async (app, main) => {
    await untilTools(app)
    await takeTurn(app, bench.model, ECHO, { consent: 'Always allow' })
    for (let chat = 1; chat <= CHATS; chat++) {
      const { chatId } = await app.evaluate(callUntil, 'chat.new', null, 'chat-opened')
      for (let restart = 0; restart < RESTARTS_PER_CHAT; restart++)
        await app.evaluate(callUntil, 'servers.restart', 'load', 'server', '"kind":"ready"')
      for (let turn = 0; turn < TURNS_PER_CHAT; turn++) {
        const answered = script(bench.model, ECHO)
        await app.evaluate(callUntil, 'chat.send', { chatId, text: 'Go on' }, 'run', '"run":null')
        await answered
      }
      if (chat === EARLY || chat === CHATS)
        bench.record(await count(app, main, chat === EARLY ? 'Early' : 'Late'))
    }
  })
}
