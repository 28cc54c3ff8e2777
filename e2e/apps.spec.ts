import { once } from 'node:events'
import { readFile, writeFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { nodeEntry, readRecord } from './fixtures/launch'
import {
  button,
  catchOpenedUrls,
  composer,
  expect,
  goTo,
  say,
  settingsFor,
  test,
  untilIdle,
} from './support/chat'

const size = { width: 900, height: 600 }

const example = (name) =>
  nodeEntry(resolve(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`), '--stdio')
const board = (options) => nodeEntry(resolve('e2e/fixtures/app-server.mjs'), JSON.stringify(options))

const panelOf = (page, server) => page.getByRole('region', { name: new RegExp(`(App from|来自) ${server}`) })
const insideOf = (page, server) => panelOf(page, server).locator('iframe').contentFrame()

async function showApp(page, model, name) {
  model.reply({ calls: [{ name }] }, { text: 'There it is.' })
  await say(page, 'Show it')
  await button(page, 'Allow once').click()
  await untilIdle(page)
}

/** The fixture's frame, once it has its result. */
async function boardFrame(page, server = 'board') {
  await expect(insideOf(page, server).getByRole('heading')).toHaveText('Ran show')
  return (await panelOf(page, server).locator('iframe').elementHandle()).contentFrame()
}

async function changeJson(file, change) {
  await writeFile(file, JSON.stringify(change(JSON.parse(await readFile(file, 'utf8')))))
}

/** A loopback server that notes every connection and request. */
async function listen() {
  const seen = { connections: 0, paths: [] }
  const server = createServer((request, response) => {
    seen.paths.push(request.url)
    response.writeHead(200, { 'access-control-allow-origin': '*' }).end('reached')
  })
  server.on('connection', () => seen.connections++)
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const { port } = server.address()
  return { seen, port, url: `http://127.0.0.1:${port}` }
}

test('published apps draw and respond', async ({ parley, model }) => {
  const mcp = {
    basic: example('basic-react'),
    budget: example('budget-allocator'),
    monitor: example('system-monitor'),
  }
  const { page, app } = await parley.launch({ settings: settingsFor(model), mcp, size })
  const opened = await catchOpenedUrls(app)

  await showApp(page, model, /get-time/)
  const basic = insideOf(page, 'basic')
  await expect(basic.locator('code')).toHaveText(/^\d{4}-/)
  const first = await basic.locator('code').textContent()
  await button(basic, 'Get Server Time').click()
  await expect(page.getByRole('group', { name: 'The app wants to run a tool' })).toContainText('get-time')
  await button(page, 'Allow once').click()
  await expect(basic.locator('code')).not.toHaveText(first)
  await expect(basic.locator('code')).toHaveText(/^\d{4}-/)
  await button(basic, 'Open Link').click()
  await button(page, 'Open link').click()
  await expect.poll(opened).toEqual(['https://modelcontextprotocol.io/'])

  await showApp(page, model, /get-budget-data/)
  const budget = insideOf(page, 'budget')
  await expect(budget.getByRole('slider')).toHaveCount(5)
  await expect(budget.locator('#status-bar')).not.toContainText('Over')
  await button(panelOf(page, 'budget'), 'Full size').click()
  await expect.poll(() => budget.locator('body').evaluate(() => innerWidth)).toBe(size.width)
  await budget.getByRole('slider').first().fill('90')
  await expect(budget.locator('#status-bar')).toContainText(/over/i)
  await button(page, 'Back to the chat').click()
  await expect(budget.getByRole('slider').first()).toHaveValue('90')

  await showApp(page, model, /get-system-info/)
  const monitor = insideOf(page, 'monitor')
  await expect(page.getByRole('group', { name: 'The app wants to run a tool' })).toContainText(
    'poll-system-stats',
  )
  await button(page, 'Allow for this chat').click()
  await expect(monitor.locator('#memory-percent')).toHaveText(/^\d+%$/)
  const polled = await monitor.locator('#status-text').textContent()
  await expect(monitor.locator('#status-text')).not.toHaveText(polled)
  await expect(button(page, 'Allow once')).toBeHidden()

  await goTo(page, 'Audit')
  const records = page.getByRole('list', { name: 'Audit' })
  await expect(records).toContainText(/From app\s*monitor\s*poll-system-stats\s*Rule for the chat\s*Done/)
  await expect(records).toContainText(/From app\s*basic\s*ui\/open-link\s*You\s*Done/)
})

test('an app follows the window, speaks only with consent, and comes back', async ({ parley, model }) => {
  const record = join(parley.home, 'received.jsonl')
  const calls = () => readRecord(record).filter(({ method }) => method === 'tools/call')
  const settings = settingsFor(model, { theme: 'light' })
  let { page } = await parley.launch({ settings, mcp: { board: board({ record }) }, size })
  await showApp(page, model, /show/)
  let frame = await boardFrame(page)
  const context = () => frame.evaluate(() => heard.context)
  expect(await context()).toMatchObject({ theme: 'light', locale: 'en', displayMode: 'inline' })
  await expect.poll(() => frame.evaluate(() => innerHeight)).toBe(120)

  await button(page, 'Full size').click()
  await expect
    .poll(context)
    .toMatchObject({ displayMode: 'fullscreen', containerDimensions: { width: size.width } })
  await page.keyboard.press('Escape')
  await expect.poll(context).toMatchObject({ displayMode: 'inline' })
  let release
  model.reply(
    { hold: new Promise((done) => (release = done)), calls: [{ name: /erase/ }] },
    { text: 'Left as it is.' },
  )
  await say(page, 'Erase it')
  await button(page, 'Full size').click()
  await expect.poll(context).toMatchObject({ displayMode: 'fullscreen' })
  release()
  await expect.poll(context).toMatchObject({ displayMode: 'inline' })
  await button(page, 'Deny').click()
  await untilIdle(page)

  await frame.evaluate(() =>
    ask('ui/update-model-context', { content: [{ type: 'text', text: 'X is on B2' }] }),
  )
  await page.getByText('For the model, attached').click()
  await expect(panelOf(page, 'board')).toContainText('X is on B2')
  await expect(page.getByRole('button', { name: /^Remove/ })).toBeVisible()
  let told
  model.reply((body) => {
    told = JSON.stringify(body.messages.at(-1))
    return { text: Array.from({ length: 150 }, (_, line) => `Line ${line}\n\n`).join('') }
  })
  await frame.evaluate(
    () => void ask('ui/message', { role: 'user', content: [{ type: 'text', text: 'Your move' }] }),
  )
  await expect(page.getByRole('group', { name: 'in your name' })).toContainText(/Your move.*X is on B2/)
  await button(page, 'Send to the chat').click()
  await expect.poll(() => told).toContain('Your move')
  expect(told).toContain('X is on B2')
  await expect(page.getByRole('button', { name: /^Remove/ })).toBeHidden()
  await untilIdle(page)

  const scrollTo = (top) =>
    page.getByRole('log').evaluate((log, to) => {
      log.dispatchEvent(new WheelEvent('wheel', { deltaY: -1 }))
      log.scrollTop = to
    }, top)
  await expect(page.locator('iframe')).toHaveCount(0)
  await scrollTo(0)
  frame = await boardFrame(page)
  expect((await context()).viewState).toEqual({ teardowns: 1 })
  await frame.evaluate(() => void ask('tools/call', { name: 'refresh' }))
  await expect(button(page, '1 waiting for you')).toBeVisible()
  await scrollTo(1e6)
  await expect(button(page, '1 waiting for you')).toBeHidden()

  await scrollTo(0)
  frame = await boardFrame(page)
  await frame.evaluate(() => void ask('tools/call', { name: 'refresh' }))
  await expect(button(page, '1 waiting for you')).toBeVisible()
  await page.reload()
  await goTo(page, 'Audit')
  await expect(page.getByRole('listitem').filter({ hasText: /refresh.*Withdrawn/ })).toHaveCount(2)

  await parley.quit()
  await changeJson(join(parley.home, 'mcp.json'), () => ({
    mcpServers: { board: { ...board({ record }), disabled: true } },
  }))
  ;({ page } = await parley.restart())
  await expect(page.getByText('Line 149')).toBeVisible()
  await scrollTo(0)
  frame = await boardFrame(page)
  expect(await frame.evaluate(() => heard.result)).toEqual({
    content: [{ type: 'text', text: 'Ran show' }],
    structuredContent: { cells: 9 },
    _meta: { forApp: 'only-for-the-app' },
  })
  expect((await frame.evaluate(() => ask('tools/call', { name: 'refresh' }))).error).toContain('which is off')
  expect(calls().map(({ params }) => params.name)).toEqual(['show'])

  await changeJson(join(parley.home, 'settings.json'), (now) => ({
    ...now,
    theme: 'dark',
    language: 'zh-CN',
  }))
  await expect.poll(context).toMatchObject({
    theme: 'dark',
    locale: 'zh-CN',
    styles: { variables: { '--color-text-primary': 'rgb(231, 232, 236)' } },
  })
})

test('an app is confined', async ({ parley, model }) => {
  const [outside, declared, neighbour] = await Promise.all([listen(), listen(), listen()])
  const csp = {
    frameDomains: [declared.url],
    connectDomains: [declared.url, neighbour.url, 'parley://app', '*', `${declared.url}; img-src *`],
  }
  const mcp = {
    board: board({}),
    wired: board({ csp }),
    pushy: board({ pushy: true }),
    neighbour: { url: `${neighbour.url}/mcp`, disabled: true },
  }
  const { page, app } = await parley.launch({
    settings: settingsFor(model, { theme: 'light' }),
    mcp,
    size: { width: 900, height: 800 },
  })
  const opened = await catchOpenedUrls(app)

  await test.step('it takes neither the keyboard nor the window from someone who is typing', async () => {
    // Nothing here looks into the frame, which would count as using it.
    await showApp(page, model, /pushy__show/)
    await expect(panelOf(page, 'pushy').locator('iframe')).toHaveJSProperty('clientHeight', 120)
    await composer(page).pressSequentially('For the ')
    await page.evaluate(() => window.parley.invoke('settings.update', { theme: 'dark' }))
    await expect(panelOf(page, 'pushy')).toContainText('Pushed')
    await page.keyboard.type('model')
    await expect(composer(page)).toHaveValue('For the model')
    await expect(panelOf(page, 'pushy')).toContainText('Pushed, and is inline')
    await insideOf(page, 'pushy').getByRole('textbox').click()
    await page.keyboard.type('For the app')
    await expect(insideOf(page, 'pushy').getByRole('textbox')).toHaveValue('For the app')
    await button(page, 'New chat').click()
    await expect(page.locator('iframe')).toHaveCount(0)
  })

  await showApp(page, model, /board__show/)
  await showApp(page, model, /wired__show/)
  const [frame, wired] = [await boardFrame(page), await boardFrame(page, 'wired')]
  const home = page.url()
  const origins = await Promise.all([page, frame, wired].map((one) => one.evaluate(() => origin)))
  expect(new Set([...origins, 'null']).size).toBe(4)

  const fetched = (from, url) =>
    from.evaluate(
      (address) =>
        fetch(address).then(
          (response) => response.text(),
          () => 'blocked',
        ),
      url,
    )
  const file = pathToFileURL(join(parley.home, 'mcp.json')).href
  for (const url of [outside.url, neighbour.url, home, file, frame.url(), wired.url()])
    expect([await fetched(frame, url), await fetched(wired, url)], url).toEqual(['blocked', 'blocked'])
  expect([await fetched(frame, declared.url), await fetched(wired, declared.url)]).toEqual([
    'blocked',
    'reached',
  ])
  await expect(panelOf(page, 'board')).toContainText('No network')
  await expect(panelOf(page, 'wired')).toContainText(`Can reach ${declared.url}`)
  await expect(panelOf(page, 'wired')).toContainText(`Not allowed to reach ${neighbour.url}, parley://app, *`)

  const tried = await wired.evaluate(async (url) => {
    const outcome = (work) =>
      Promise.try(work).then(
        (value) => String(value),
        (error) => error.name,
      )
    const loads = (tag, properties) =>
      new Promise((done) => {
        const element = Object.assign(document.createElement(tag), properties)
        element.addEventListener('load', () => done('loaded'))
        element.addEventListener('error', () => done('blocked'))
        document.body.append(element)
      })
    document.body.insertAdjacentHTML(
      'beforeend',
      `<iframe src="${url}/frame"></iframe><link rel="preconnect" href="${url}">
       <link rel="prefetch" href="${url}/prefetch"><object data="${url}/object"></object>`,
    )
    navigator.sendBeacon(`${url}/beacon`)
    const worker = new Worker(
      URL.createObjectURL(
        new Blob([`fetch('${url}/worker').then(() => postMessage('loaded'), () => postMessage('blocked'))`]),
      ),
    )
    return {
      worker: await new Promise((done) => worker.addEventListener('message', ({ data }) => done(data))),
      socket: await new Promise((done) =>
        new WebSocket(url.replace('http', 'ws')).addEventListener('error', () => done('blocked')),
      ),
      image: await loads('img', { src: `${url}/image` }),
      script: await loads('script', { src: `${url}/script` }),
      style: await loads('link', { rel: 'stylesheet', href: `${url}/style` }),
      globals: [typeof window.parley, typeof window.require, typeof window.process].join(),
      bridge: await outcome(() => parent.parley),
      sibling: await outcome(() => parent[parent[0] === window ? 1 : 0].document),
      popup: await outcome(() => open(`${url}/popup`)),
      top: await outcome(() => (top.location.href = `${url}/top`)),
    }
  }, outside.url)
  expect(tried).toEqual({
    ...{ worker: 'blocked', socket: 'blocked', image: 'blocked', script: 'blocked', style: 'blocked' },
    globals: 'undefined,undefined,undefined',
    ...{ bridge: 'SecurityError', sibling: 'SecurityError', popup: 'null', top: 'SecurityError' },
  })

  const peerConnections = await frame.evaluate(async () => {
    const add = (properties) =>
      document.body.appendChild(Object.assign(document.createElement('iframe'), properties))
    const srcdoc = `<script>parent.postMessage({ method: 'found', type: typeof RTCPeerConnection }, '*')</script>`
    const foundIn = (properties) =>
      new Promise((done) => {
        const child = add({ ...properties, srcdoc })
        addEventListener('message', ({ source, data }) => source === child.contentWindow && done(data.type))
      })
    return [
      typeof RTCPeerConnection,
      typeof webkitRTCPeerConnection,
      typeof add({}).contentWindow.RTCPeerConnection,
      await foundIn({}),
      await foundIn({ sandbox: 'allow-scripts' }),
    ]
  })
  expect(peerConnections).toEqual(Array(5).fill('undefined'))
  await wired.evaluate(
    (src) => document.body.prepend(Object.assign(document.createElement('iframe'), { src })),
    `${declared.url}/embedded`,
  )
  await expect(wired.locator('iframe').first().contentFrame().locator('body')).toHaveText('reached')

  expect((await frame.evaluate((url) => ask('ui/open-link', { url }), file)).error).toBeTruthy()
  const departures = [
    (url) => void (location.href = url),
    (action) => document.body.appendChild(Object.assign(document.createElement('form'), { action })).submit(),
    (url) => document.head.insertAdjacentHTML('beforeend', `<meta http-equiv="refresh" content="0;${url}">`),
  ]
  for (const depart of departures) {
    await (await boardFrame(page)).evaluate(depart, outside.url)
    await expect(panelOf(page, 'board')).toContainText('tried to go to another page')
    await button(page, 'Open the app').click()
  }
  const again = await boardFrame(page)
  await again.evaluate((url) => void (location.href = url), wired.url())
  await again.evaluate(() => {
    for (let count = 0; count < 1000; count++)
      send({ method: 'ui/notifications/size-changed', params: { height: 120 } })
  })
  await expect(panelOf(page, 'board')).toContainText('too much, too fast')

  expect(page.url()).toBe(home)
  expect(app.windows()).toHaveLength(1)
  expect(await opened()).toEqual([])
  expect({ outside: outside.seen, neighbour: neighbour.seen }).toEqual({
    outside: { connections: 0, paths: [] },
    neighbour: { connections: 0, paths: [] },
  })
  expect(declared.seen.paths).toEqual(['/', '/embedded'])
  expect(parley.takeFaults().filter((fault) => !/Content Security Policy/.test(fault))).toEqual([])
})
