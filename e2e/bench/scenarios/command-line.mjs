import { execFile } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { childEnvironment } from '../../../scripts/steps/run.mjs'
import { now } from '../driver.mjs'
import { growthRows, saveInput, SCALES } from '../growth.mjs'
import { prose, sampleServers, times } from '../samples.mjs'

export const rows = [
  ...growthRows('`config check` on 20 and 200 servers', 'check'),
  ['The first of those through `npm run -s cli`, and through Node alone', 'check 1', 'ms', 'check alone'],
  ...growthRows('`doctor` on 1 and 10 servers', 'doctor'),
  ...growthRows('`tools call` with 10 and 100 KB of arguments and result', 'call'),
  ...growthRows('`tools search` in 1 and 10 servers of 100 tools', 'search tools'),
]

const homeName = (scale) => `command-line-${scale}`

export function prepare(bench) {
  for (const scale of SCALES) {
    const tool = (name, at) => ({ name, description: prose(200, at), inputSchema: { type: 'object' } })
    const pages = () => ({ '': { tools: times(100, (at) => tool(at ? `job_${at}` : 'script', at)) } })
    const server = (at) => [
      `server-${at}`,
      bench.fixture('raw-server.mjs', JSON.stringify({ pages: pages() })),
    ]
    const home = bench.homeOf(homeName(scale))
    mkdirSync(home)
    writeFileSync(
      join(home, 'mcp.json'),
      JSON.stringify({ mcpServers: Object.fromEntries(times(scale, server)) }),
    )
  }
}

export async function round(bench) {
  for (const scale of SCALES) {
    const env = childEnvironment({ PARLEY_HOME: bench.homeOf(homeName(scale)) })
    async function time(name, program, ...args) {
      const started = now()
      await promisify(execFile)(program, args, { env })
      bench.record({ [name]: now() - started })
    }
    const command = (name, ...args) => time(`${name} ${scale}`, 'npm', 'run', '-s', 'cli', '--', ...args)
    const config = saveInput(bench, 'check.json', JSON.stringify({ mcpServers: sampleServers(20 * scale) }))
    const steps = [{ reply: { result: { content: [{ type: 'text', text: prose(10_000 * scale) }] } } }]

    await command('check', 'config', 'check', config)
    if (scale === 1) await time('check alone', 'node', 'out/main/cli.js', 'config', 'check', config)
    await command('doctor', 'doctor')
    await command('call', 'tools', 'call', 'server-0', 'script', JSON.stringify({ steps }))
    await command('search tools', 'tools', 'search', 'job 7', 'script')
  }
}
