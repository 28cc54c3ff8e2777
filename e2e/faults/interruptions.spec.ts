import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { chromium } from '@playwright/test'
import { invoke } from '../support/calls'
import {
  button,
  cards,
  composer,
  expect,
  goTo,
  say,
  settingsFor,
  test,
  throughChat,
  toolResults,
  untilIdle,
} from '../support/chat'
import { gate } from '../support/gate'
import { launchAgain } from '../support/second-launch'
import { isFull } from './support/form'
import { expectAnswer, pidOf } from './support/running-app'

/** Kills the window's process. Playwright gives a crashed page up for good, so this connects to it anew. */
async function crashWindow(app, home, meanwhile = () => {}) {
  const pid = await app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    globalThis.reloaded = new Promise((resolve) => webContents.once('did-finish-load', () => resolve()))
    return webContents.getOSProcessId()
  })
  process.kill(pid, 'SIGKILL')
  meanwhile()
  await app.evaluate(() => globalThis.reloaded)
  const [port] = readFileSync(join(home, 'chromium', 'DevToolsActivePort'), 'utf8').split('\n')
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`)
  return browser.contexts()[0].pages()[0]
}

/** A way to a loopback address that can be cut, as a network can. */
async function throughCable(address: string) {
  const url = new URL(address)
  const port = Number(url.port)
  const sockets = new Set()
  const server = createServer((near) => {
    const far = connect(port, url.hostname)
    for (const socket of [near, far])
      sockets.add(socket.on('error', () => [near, far].forEach((end) => end.destroy())))
    near.pipe(far).pipe(near)
  }).unref()
  const plug = (at) => once(server.listen(at, url.hostname), 'listening')
  await plug(0)
  url.port = String(server.address().port)
  return {
    url: url.href,
    plug: () => plug(Number(url.port)),
    cut() {
      server.close()
      for (const socket of sockets) socket.destroy()
    },
  }
}

test('a crashed window comes back in mid-stream and in a dialog, and a second instance gives way', async ({
  parley,
  model,
  fixtureServer,
}) => {
  const server = await fixtureServer()
  const { app, page: first } = await parley.launch({
    settings: settingsFor(model),
    mcp: { fixture: server.entry },
  })
  await expect(button(first, /^Tools: [1-9]/)).toBeVisible()
  const rest = gate()
  const params = {
    message: 'Who is it?',
    requestedSchema: { type: 'object', properties: { name: { type: 'string' } } },
  }
  model.reply(
    {
      text: 'Before,',
      hold: rest.opened,
      after: ' after.',
      calls: [{ name: /elicit/, arguments: { params } }],
    },
    { text: 'Done.' },
  )
  await say(first, 'Go')
  await expect(first.getByRole('log')).toContainText('Before,')
  await composer(first).fill('打了一半')
  await invoke(first, 'app.dataFolder')

  let page = await crashWindow(app, parley.home, rest.open)
  await expect(page.getByText('The window crashed and was loaded again.')).toBeVisible()
  await expect(page.getByRole('log')).toContainText('Before, after.')
  await expect(composer(page)).toHaveValue('打了一半')
  expect(server.received()).toEqual([])
  await button(page, 'Allow once').click()
  await page.getByRole('dialog').getByRole('textbox').fill('Lin')
  await invoke(page, 'app.dataFolder')

  page = await crashWindow(app, parley.home)
  await expect(page.getByRole('dialog').getByRole('textbox')).toHaveValue('Lin')

  const isShown = () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible())
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].hide())
  expect(await launchAgain(app)).toBe(0)
  await expect.poll(isShown).toBe(true)

  await button(page, 'Submit').click()
  await expect(page.getByRole('log')).toContainText('Done.')
  expect(toolResults(model.requests.at(-1))).toEqual([expect.stringContaining('Lin')])
  expect(server.received()).toHaveLength(1)

  if (isFull) {
    await crashWindow(app, parley.home)
    await app.evaluate(({ dialog }) => {
      dialog.showMessageBox = async (_window, { message }) => ((globalThis.asked = message), { response: 0 })
    })
    page = await crashWindow(app, parley.home)
    expect(await app.evaluate(() => globalThis.asked)).toBe('The window keeps crashing')
    await expect(composer(page)).toHaveValue('')
  }
  await expectAnswer(page, model, 'Still there?', 'Yes.')
})

test('a lost network is named, and the next message or waking up reconnects', async ({
  parley,
  model,
  fixtureServer,
}) => {
  const server = await fixtureServer({ transport: 'http' })
  const [provider, remote] = await Promise.all([model.baseUrl, server.entry.url].map(throughCable))
  remote.cut()
  const { app, page } = await parley.launch({
    settings: settingsFor({ baseUrl: provider.url }),
    mcp: { remote: { ...server.entry, url: remote.url } },
  })
  const log = async () => JSON.stringify(await invoke(page, 'servers.log', { name: 'remote' }))
  await expect.poll(log).toContain('Nothing is listening')
  await remote.plug()
  await app.evaluate(({ powerMonitor }) => void powerMonitor.emit('resume'))
  await expect(button(page, /^Tools: [1-9]/)).toBeVisible()

  model.reply({ calls: [{ name: /hang/ }] }, { text: 'Half an answer', hold: gate().opened })
  await say(page, 'Go')
  await button(page, 'Allow once').click()
  await expect.poll(server.received).toHaveLength(1)
  remote.cut()
  await expect(cards(page, 'hang')).toContainText(/connection/i)
  await expect(page.getByRole('log')).toContainText('Half an answer')
  provider.cut()
  await expect(page.getByRole('log').getByRole('alert').last()).toContainText(
    /broke off|interrupted|connection/i,
  )
  await untilIdle(page)
  await expect(page.getByRole('log')).toContainText('Half an answer')

  // Started afresh, it gives up at the first refusal, as it would after half a minute of them.
  await invoke(page, 'servers.restart', 'remote')
  await goTo(page, 'Servers')
  await expect(page.getByRole('main').getByText('Failed').first()).toBeVisible()
  await button(page, 'Go').click()
  await Promise.all([provider.plug(), remote.plug()])
  expect(await throughChat(page, model, { name: /echo/, arguments: { text: 'Back' } })).toContain('Back')
  expect(server.received().map(({ name }) => name)).toEqual(['hang', 'echo'])
  provider.cut()
  remote.cut()
})

test('a sleep longer than its time limits ends neither a stream nor a tool call', async ({
  parley,
  model,
  fixtureServer,
}) => {
  test.skip(
    process.platform === 'win32' || !isFull,
    'Takes long, and needs SIGSTOP. electron/plumbing/deadline.test.ts covers the logic',
  )
  const seconds = 10
  const server = await fixtureServer()
  const providers = { local: { baseUrl: model.baseUrl, models: ['qwen3'], idleSeconds: seconds } }
  const { app, page } = await parley.launch({
    settings: settingsFor(model, { providers }),
    mcp: { fixture: { ...server.entry, callTimeout: seconds } },
  })
  const { pid: serverPid } = JSON.parse(await throughChat(page, model, { name: /about/ }))
  const pids = [await pidOf(app), serverPid]

  async function sleep() {
    for (const pid of pids) process.kill(pid, 'SIGSTOP')
    await delay((seconds + 1) * 1000)
    for (const pid of pids) process.kill(pid, 'SIGCONT')
    await app.evaluate(({ powerMonitor }) => void powerMonitor.emit('resume'))
  }

  const told = await throughChat(page, model, { name: /slow/, arguments: { ms: 2000 } }, async () => {
    await expect.poll(server.received, { intervals: [20] }).toHaveLength(2)
    await sleep()
  })
  expect(told).toContain('Waited 2000 ms')

  const rest = gate()
  model.reply({ text: 'Good night,', hold: rest.opened, after: ' good morning.' })
  await say(page, 'Stream')
  await expect(page.getByRole('log')).toContainText('Good night,')
  await sleep()
  rest.open()
  await expect(page.getByRole('log')).toContainText('Good night, good morning.')
  await expectAnswer(page, model, 'Awake?', 'Awake.')
})
