import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { serveHttp } from '../fixtures/plain-http'
import { button, composer, expect, goTo, test } from '../support/chat'

/** Every address that Chromium began to ask for or to look up. Its log is whole only once the app has quit. */
function addressesIn(netLog) {
  const { constants, events } = JSON.parse(readFileSync(netLog, 'utf8'))
  const { REQUEST_ALIVE, HOST_RESOLVER_MANAGER_REQUEST, HTTP_STREAM_JOB_CONTROLLER } = constants.logEventTypes
  const starts = [REQUEST_ALIVE, HOST_RESOLVER_MANAGER_REQUEST, HTTP_STREAM_JOB_CONTROLLER]
  return events.flatMap(({ type, params }) => (starts.includes(type) && (params?.url ?? params?.host)) || [])
}

test('a fresh start asks the network for nothing, and one request causes no other', async ({ parley }) => {
  const mock = await serveHttp((_request, response) => response.writeHead(404).end())
  const { port } = new URL(mock.origin)
  const named = `http://mock.localhost:${port}`
  const netLog = join(parley.home, 'net-log.json')
  const { app, page } = await parley.launch({
    switches: [
      ...['-r', resolve('e2e/trust/watch-sockets.cjs')],
      '--lang=en-US',
      `--log-net-log=${netLog}`,
      '--host-resolver-rules=MAP mock.localhost 127.0.0.1, MAP * ~NOTFOUND',
    ],
  })
  const socketsOpened = () => app.evaluate(() => globalThis.socketsOpened)
  const misspelt = 'Teh wether tomorow '

  await test.step('typing, and a visit to every page', async () => {
    await composer(page).pressSequentially(misspelt)
    await page.evaluate(() => window.parley.invoke('settings.update', { language: 'en' }))
    await expect(page.locator('html')).toHaveAttribute('lang', 'en')
    const pages = await page.getByRole('navigation', { name: 'Pages' }).getByRole('button').all()
    expect(pages.length).toBeGreaterThan(5)
    for (const link of pages) {
      await link.click()
      await expect(page.getByRole('heading', { level: 1 })).toHaveText(await link.textContent())
    }
    await goTo(page, 'Servers')
    await button(page, 'Browse').first().click()
    for (const name of ['Bundles', 'Registry']) await page.getByRole('tab', { name }).click()
    await page.getByRole('searchbox').pressSequentially(misspelt)
    expect(await socketsOpened()).toEqual([])
  })

  await test.step('both watchers see a request that is asked for', async () => {
    await page.evaluate((url) => window.parley.invoke('media.fetchImage', url), `${named}/chromium`)
    await app.evaluate((_, url) => fetch(url).then(({ status }) => status), `${mock.origin}/node`)
    expect(mock.seen.map(({ url }) => url.pathname)).toEqual(['/chromium', '/node'])
    expect(await socketsOpened()).toEqual(['TCPCONNECTWRAP'])
  })

  await parley.quit()
  mock.close()
  const addresses = addressesIn(netLog)
  expect(addresses).toContain(`${named}/chromium`)
  // Windows tells programs to look for its proxy script at `wpad`.
  const others = addresses.filter((address) => !address.includes(`:${port}`) && !/\bwpad\b/.test(address))
  expect(others).toEqual([])
})
