import { setTimeout as delay } from 'node:timers/promises'
import { openNewChat, takeTurn, untilTools } from '../servers.mjs'

const SERVERS = ['a', 'b', 'c']

export const rows = [
  ['CPU in 5 idle seconds, with 3 servers connected and a chat open', 'idleCpu', 'ms', 'blankIdleCpu'],
]

export async function prepare(bench) {
  const servers = Object.fromEntries(SERVERS.map((name) => [name, bench.fixture('load-server.mjs')]))
  await bench.prepare('blank', 'idle-blank')
  await bench.prepare('parley', 'idle', { servers })
}

async function idleCpu(app) {
  await app.evaluate(() => document.getElementById('composer').focus())
  await delay(2000)
  const before = app.cpuSeconds()
  await delay(5000)
  return (app.cpuSeconds() - before) * 1000
}

export async function round(bench) {
  bench.record({ blankIdleCpu: await bench.using('blank', 'idle-blank', idleCpu) })
  await bench.using('parley', 'idle', async (app) => {
    await untilTools(app, 3 * SERVERS.length)
    await takeTurn(app, bench.model, [['a__echo', { text: 'hello' }]])
    bench.record({ idleCpu: await idleCpu(app) })
    await openNewChat(app)
  })
}
