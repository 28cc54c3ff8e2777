import { setTimeout as delay } from 'node:timers/promises'
import { otherChats } from '../content.mjs'
import { now } from '../driver.mjs'

export const rows = [
  ['Launch until a typed character is drawn', 'launch', 'ms', 'blankLaunch'],
  ['The same with 20 servers and 5,000 chats', 'fullLaunch', 'ms', 'blankLaunch'],
  ['Memory 5 s after launch', 'idleMemory', 'MiB', 'blankMemory'],
]

export async function prepare(bench) {
  const server = (_, at) => [`server${at}`, bench.fixture('server.mjs')]
  await bench.prepare('blank', 'launch-blank')
  await bench.prepare('parley', 'launch-empty')
  await bench.prepare('parley', 'launch-full', {
    servers: Object.fromEntries(Array.from({ length: 20 }, server)),
    chats: otherChats(5000, 20),
  })
}

async function idle(app) {
  await delay(app.started + 5000 - now())
  return [app.launchTime, app.mebibytes()]
}

export async function round(bench) {
  const [blankLaunch, blankMemory] = await bench.using('blank', 'launch-blank', idle)
  const [launch, idleMemory] = await bench.using('parley', 'launch-empty', idle)
  const fullLaunch = await bench.using('parley', 'launch-full', async (app) => {
    await app.until(() => Number(/Tools: (\d+)/.exec(document.body.textContent)?.[1]) >= 220)
    return app.launchTime
  })
  bench.record({ blankLaunch, blankMemory, launch, idleMemory, fullLaunch })
}
