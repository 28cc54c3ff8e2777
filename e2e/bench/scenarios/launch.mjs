import { setTimeout as delay } from 'node:timers/promises'
import { otherChats } from '../content.mjs'
import { now } from '../driver.mjs'
import { press, shows } from '../page.mjs'

export const rows = [
  ['Launch until a typed character is drawn', 'launch', 'ms', 'blankLaunch'],
  ['The same with 20 servers and 5,000 chats', 'fullLaunch', 'ms', 'blankLaunch'],
  ['The slowest typed character while those servers start', 'slowestKey', 'ms'],
  ['Launch straight into a chat of 10,000 messages', 'longLaunch', 'ms', 'blankLaunch'],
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
  await bench.prepare('parley', 'launch-long', { chats: [{ title: 'Long', length: 10_000 }] })
  await bench.using('parley', 'launch-long', async (app) => {
    await app.evaluate(press, 'Long')
    await app.until(shows, 'End of Long')
  })
}

const hasAllTools = () => Number(/Tools: (\d+)/.exec(document.body.textContent)?.[1]) >= 220

async function typeWhileServersStart(app) {
  let slowestKey = 0
  while (!(await app.evaluate(hasAllTools))) {
    const started = now()
    await app.type('x')
    slowestKey = Math.max(slowestKey, (await app.until(() => true)) - started)
    await delay(100)
  }
  return { fullLaunch: app.launchTime, slowestKey }
}

async function idle(app) {
  await delay(app.started + 5000 - now())
  return [app.launchTime, app.mebibytes()]
}

export async function round(bench) {
  const [blankLaunch, blankMemory] = await bench.using('blank', 'launch-blank', idle)
  const [launch, idleMemory] = await bench.using('parley', 'launch-empty', idle)
  bench.record(await bench.using('parley', 'launch-full', typeWhileServersStart))
  const longLaunch = await bench.using('parley', 'launch-long', (app) => app.launchTime)
  bench.record({ blankLaunch, blankMemory, launch, idleMemory, longLaunch })
}
