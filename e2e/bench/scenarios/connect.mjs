import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import bare from '../bare/client.cjs'
import { now } from '../driver.mjs'
import { invoke, untilTools } from '../servers.mjs'

const NAMES = Array.from({ length: 20 }, (_, at) => `server${at}`)

export const rows = [['Connect 20 servers, beside a bare client', 'connect', 'ms', 'bareConnect']]

export const prepare = (bench) => bench.prepare('parley', 'connect')

export async function round(bench) {
  const entry = bench.fixture('server.mjs')
  const bareStart = now()
  const clients = await Promise.all(NAMES.map(() => bare.connect(entry)))
  const bareConnect = now() - bareStart
  await Promise.all(clients.map(({ close }) => close()))

  writeFileSync(join(bench.homeOf('connect'), 'mcp.json'), '{}')
  await bench.using('parley', 'connect', async (app) => {
    await delay(1000)
    const start = now()
    const imported = NAMES.map((name) => ({
      name,
      entry: { ...entry, transport: 'stdio', enabled: true },
      answers: [],
    }))
    await invoke(app, 'servers.import', imported)
    const connect = (await untilTools(app, NAMES.length * clients[0].tools.length)) - start
    bench.record({ connect, bareConnect })
  })
}
