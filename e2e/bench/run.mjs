// node scripts/bench.mjs [ROUNDS]
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { addChats } from './content.mjs'
import { launch } from './driver.mjs'
import { startModel } from './model.mjs'
import * as works from './works.mjs'

const ROUNDS = Number(process.argv[2] ?? 5)

const rows = [
  ['launch', 'Launch until a typed character is drawn', 'ms'],
  ['launchFull', 'The same with 20 servers and 5,000 chats', 'ms', 'launch'],
  ['idleMemory', 'Memory 5 s after launch', 'MiB'],
  ['streamCpu', 'CPU to stream a 40 KB answer', 's'],
  ['lastChunk', 'Last chunk to last text on screen', 'ms'],
  ['longFrames', 'Frames over 50 ms in that stream', ''],
  ['streamMemory', 'Memory after it', 'MiB'],
  ['step', 'One step of a 20-step loop', 'ms'],
  ['open', 'Open a chat of 200 messages', 'ms'],
  ['send', 'Enter until the request arrives, in that chat', 'ms'],
  ['openLong', 'Open a chat of 10,000 messages', 'ms'],
  ['search', 'Search 100,000 messages', 'ms'],
  ['searchShort', 'The same for a two-character word that is in none', 'ms'],
]

const { packaged, executable, flags } = JSON.parse(process.env.PARLEY_BENCH)
const common = [...new Set([...flags, '--disable-gpu', '--password-store=basic'])]
const commands = {
  blank: [executable, resolve('e2e/bench/blank/main.cjs'), ...common],
  parley: [packaged, ...common],
}
const scratch = mkdtempSync(join(tmpdir(), 'parley-bench-'))
const model = await startModel()
const figures = { blank: {}, parley: {} }

const fixture = {
  command: executable,
  args: [resolve('e2e/fixtures/server.mjs')],
  env: { ELECTRON_RUN_AS_NODE: '1' },
}
const others = (count, length) => Array.from({ length: count }, (_, at) => ({ title: `Other ${at}`, length }))

async function using(program, home, ...jobs) {
  const app = await launch(commands[program], {
    PARLEY_HOME: join(scratch, home),
    BENCH_MODEL: model.baseUrl,
  })
  try {
    for (const job of jobs) {
      for (const [name, value] of Object.entries(await job(app, model)))
        (figures[program][name] ??= []).push(value)
    }
  } finally {
    await app.quit()
  }
}

/** Makes a data folder, and starts the app on it twice so that its caches are warm. */
async function prepare(program, name, { servers = {}, chats } = {}) {
  const home = join(scratch, name)
  const write = (file, value) => writeFileSync(join(home, file), JSON.stringify(value))
  mkdirSync(join(home, 'chromium'), { recursive: true })
  write('settings.json', {
    language: 'en',
    providers: { bench: { baseUrl: model.baseUrl, models: ['model'] } },
  })
  write('chromium/window.json', { bounds: { x: 0, y: 0, width: 1024, height: 768 } })
  await using(program, name)
  if (chats) addChats(home, chats)
  await using(program, name)
  write('mcp.json', { mcpServers: servers })
}

async function newChat(app) {
  await app.evaluate(() => window.parley.invoke('chat.new'))
  return {}
}

function shippedMegabytes() {
  const files = readdirSync('out', { recursive: true }).filter((name) => /\.m?js$/.test(name))
  return files.reduce((sum, name) => sum + statSync(join('out', name)).size, 0) / 1e6
}

try {
  await prepare('blank', 'blank')
  await prepare('parley', 'empty')
  await prepare('parley', 'full', {
    servers: Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`server${at}`, fixture])),
    chats: others(5000, 20),
  })
  await prepare('parley', 'tools', {
    servers: { fixture },
    chats: [
      { title: 'Usual', length: 200 },
      { title: 'Long', length: 10_000 },
    ],
  })

  for (let round = 0; round < ROUNDS; round++) {
    console.error(`Round ${round + 1} of ${ROUNDS}`)
    const stream = (app) => works.stream(app, model, round)
    await using('blank', 'blank', works.idle, stream)
    await using('parley', 'empty', works.idle, stream, newChat)
    await using(
      'parley',
      'full',
      (app) => ({ launchFull: app.launchTime }),
      works.whenServersAreUp,
      works.search,
    )
    await using('parley', 'tools', works.loop, works.history, newChat)
  }

  const show = (value, unit) =>
    value === undefined ? '' : `${value.toFixed(value < 20 && unit ? 1 : 0)} ${unit}`.trim()
  console.log('| Work | Blank | Parley | Ratio |\n|---|---|---|---|')
  for (const [name, title, unit, yardstick = name] of rows) {
    const [blank, parley] = [figures.blank[yardstick], figures.parley[name]].map(
      (values) => values && works.median(values),
    )
    console.log(
      `| ${title} | ${show(blank, unit)} | ${show(parley, unit)} | ${blank ? (parley / blank).toFixed(2) : ''} |`,
    )
  }
  console.log(`| Shipped JavaScript | | ${shippedMegabytes().toFixed(1)} MB | |`)
} finally {
  model.close()
  rmSync(scratch, { recursive: true, force: true, maxRetries: 10 })
}
