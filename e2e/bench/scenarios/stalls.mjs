import { setTimeout as delay } from 'node:timers/promises'
import { now } from '../driver.mjs'
import { press } from '../page.mjs'
import { invoke, openNewChat, script, sendMessage, takeTurn, untilTools } from '../servers.mjs'

const TOOLS = 2000
const PULSE = 5

const works = {
  tools: '2,000 tools connect, are searched and are listed',
  text: 'A 50 MB text comes, and is opened and read',
  rows: 'A 50 MB structured result comes, and is opened and read',
  stderr: '10,000 lines a second on stderr, with the log open',
  notifications: '10,000 log messages a second, with the log open',
}

export const rows = Object.entries(works).flatMap(([name, title]) => [
  [`${title}: longest stall of the main process`, `${name}MainStall`, 'ms'],
  [`${title}: of the page`, `${name}PageStall`, 'ms'],
])

export const prepare = (bench) =>
  bench.prepare('parley', 'stalls', { servers: { load: bench.fixture('load-server.mjs', String(TOOLS)) } })

/** Runs in the page. */
function takePulse(pulse) {
  let last = performance.now()
  window.longestStall = 0
  clearInterval(window.pulse)
  window.pulse = setInterval(() => {
    window.longestStall = Math.max(window.longestStall, performance.now() - last - pulse)
    last = performance.now()
  }, pulse)
}

/** The main process's own thread answers for the browser, so the wait for that answer is the wait that a key has. */
async function watch(bench, app, name, work) {
  await app.evaluate(takePulse, PULSE)
  const progress = { isDone: false }
  const done = work().finally(() => (progress.isDone = true))
  let main = 0
  while (!progress.isDone) {
    const asked = now()
    await app.send('Browser.getVersion')
    main = Math.max(main, now() - asked)
    await delay(PULSE)
  }
  await done
  bench.record({
    [`${name}MainStall`]: main,
    [`${name}PageStall`]: await app.evaluate(() => window.longestStall),
  })
}

/** Runs in the page. */
function click(selector) {
  const target = [...document.querySelectorAll(selector)].at(-1)
  target?.click()
  return Boolean(target)
}

const says = (text) => document.body.textContent.includes(text)

async function openServer(app, tab) {
  await app.until(press, 'Servers')
  await app.until(click, 'main li button:not([aria-label])')
  await app.until(press, tab)
}

const backToChat = (app) => app.until(press, 'New chat')

export const round = (bench) =>
  bench.using('parley', 'stalls', async (app) => {
    const { model } = bench
    await untilTools(app, TOOLS)
    await takeTurn(app, model, [['load__echo', { text: 'Loads what a first call needs' }]])

    await watch(bench, app, 'tools', async () => {
      await invoke(app, 'servers.restart', 'load')
      await takeTurn(app, model, [['find_tools', { query: 'update record' }]], { consent: null })
      await openServer(app, 'Tools')
      await app.until(says, 'update_record_40')
      await delay(300)
    })

    for (const kind of ['text', 'rows']) {
      await backToChat(app)
      await watch(bench, app, kind, async () => {
        await takeTurn(app, model, [['load__large', { kind, megabytes: 50 }]])
        await app.until(click, '[aria-label="load: large"] button[aria-expanded]:not([aria-label])')
        await app.until(press, 'Read it whole')
        await app.until(() =>
          /\d,\d{3},\d{3} characters/.test(document.querySelector('dialog[open]')?.textContent),
        )
        await app.evaluate(() => document.querySelector('dialog[open]').requestClose())
      })
    }

    for (const channel of ['stderr', 'notifications']) {
      await backToChat(app)
      await app.until(() => !document.querySelector('[role=log]'))
      const answered = script(model, [['load__flood', { channel, seconds: 2 }]])
      await sendMessage(app)
      await app.until(press, 'Allow for this chat')
      await watch(bench, app, channel, async () => {
        await openServer(app, 'Log')
        await app.until(says, 'GET /orders')
        await answered
      })
    }
    await openNewChat(app)
  })
