// Runs in Electron, with no window. It prints its address. A POST plays a scenario, and a GET tells how those
// since the last GET ended.
import { once } from 'node:events'
import { mkdtemp } from 'node:fs/promises'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { createHost } from '../../electron/host'
import { openHeadlessHost } from '../../electron/platform/headless'
import { electronPorts } from '../../electron/platform/ports'
import { browse, playScenario } from './person'

const wanted = new Set(JSON.parse(process.env.PARLEY_SCENARIOS))

const lanes = Array.from({ length: 3 }, () => Promise.resolve())

/** The suite starts all its scenarios at once, which on a small machine would outlast Parley's own time limits. */
function inTurn(work) {
  const done = lanes.shift().then(work)
  lanes.push(done)
  return done
}

async function run(scenario) {
  const host = createHost({
    ...electronPorts(await mkdtemp(join(process.env.PARLEY_HOME, 'home-')), __dirname),
    keychain: { available: async () => false },
    openUrl: browse,
  })
  try {
    await playScenario(host, scenario)
  } finally {
    await host.close()
  }
}

async function serve() {
  // This readies Electron. Each scenario then has a host and a data folder of its own.
  await (await openHeadlessHost(__dirname)).close()
  const endings = []
  const server = createServer(async (request, response) => {
    if (request.method === 'GET') return response.end(JSON.stringify(endings.splice(0)))
    const scenario = await json(request)
    if (!wanted.has(scenario.name)) return response.writeHead(501).end()
    const fault = await inTurn(() => run(scenario).catch((error) => String(error.stack)))
    endings.push([scenario.name, fault])
    response.writeHead(fault ? 500 : 200).end(fault)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  console.log(`http://127.0.0.1:${server.address().port}`)
}

// Or Electron would show a dialog that nobody can close.
process.on('uncaughtException', (error) => {
  console.error(error)
  process.exit(1)
})
void serve()
