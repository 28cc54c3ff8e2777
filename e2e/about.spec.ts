import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { button, catchOpenedUrls, composer, expect, goTo, test } from './support/chat'

test('faults reach the log, and diagnostics reach the clipboard', async ({ parley }) => {
  const secret = 'marker-of-a-secret'
  const { app, page } = await parley.launch({
    settings: { language: 'en' },
    mcp: { broken: { command: 'no-such-program', env: { API_KEY: secret } } },
  })
  const log = join(parley.home, 'logs', 'parley.log')
  const choose = (id) =>
    app.evaluate(({ Menu }, item) => Menu.getApplicationMenu().getMenuItemById(item).click(), id)
  const copied = () => app.evaluate(({ clipboard }) => clipboard.readText())
  await expect(composer(page)).toBeVisible()

  await choose('showAbout')
  const about = page.getByRole('region', { name: 'About' })
  await expect(button(about, 'Copy diagnostics')).toBeInViewport()
  await app.evaluate(({ shell }) => (shell.showItemInFolder = (path) => (globalThis.shown = path)))
  await button(about, 'Show log').click()
  await expect.poll(() => app.evaluate(() => globalThis.shown)).toBe(log)
  await expect.poll(() => readFileSync(log, 'utf8')).toContain('Server broken stopped')

  await app.evaluate((_, text) => void Promise.reject(new Error(`main ${text}`)), secret)
  await page.evaluate(() => reportError(new Error('page fault')))
  await expect.poll(() => readFileSync(log, 'utf8')).toContain('In the window: Uncaught Error: page fault')
  await expect.poll(() => parley.takeFaults()).toHaveLength(1)
  await button(about, 'Copy diagnostics').click()
  await expect(page.getByText('Diagnostics copied.')).toBeVisible()
  expect(await copied()).toMatch(/^Parley \d.*broken: failed.*Error: main ••••/s)
  expect(readFileSync(log, 'utf8')).not.toContain(secret)

  await app.evaluate(({ webContents }) =>
    process.kill(webContents.getAllWebContents()[0].getOSProcessId(), 'SIGKILL'),
  )
  await expect.poll(() => readFileSync(log, 'utf8')).toContain('The window process ended')
  await choose('copyDiagnostics')
  await expect.poll(copied).toContain('The window process ended')
})

test('the update check asks only when told to, and then tells and links', async ({ parley }) => {
  const asked = []
  const url = 'https://example.com/releases/tag/v99.0.0'
  let tag = 'v0.0.1'
  const feed = createServer(({ headers }, response) => {
    asked.push(headers)
    response.end(JSON.stringify({ tag_name: tag, html_url: url }))
  }).unref()
  await once(feed.listen(0, '127.0.0.1'), 'listening')
  const { app, page } = await parley.launch({ settings: { language: 'en' } })
  const about = page.getByRole('region', { name: 'About' })
  await goTo(page, 'Settings')
  await expect(about).toContainText('cannot check for updates')

  // Packaging writes the feed into the app's own package.json.
  const releaseFeed = `http://127.0.0.1:${feed.address().port}/releases/latest`
  writeFileSync(join(parley.home, 'package.json'), JSON.stringify({ releaseFeed }))
  await app.evaluate(({ app: self }, folder) => void (self.getAppPath = () => folder), parley.home)
  await page.reload()
  await expect(about.getByRole('switch')).not.toBeChecked()
  await button(about, 'Check now').click()
  await expect(about).toContainText('This is the latest version.')
  // GitHub refuses a request that names no agent.
  expect(asked).toMatchObject([{ accept: 'application/vnd.github+json', 'user-agent': expect.any(String) }])

  tag = 'v99.0.0'
  await about.getByRole('switch').click()
  await expect(about).toContainText('Parley 99.0.0 is available.')
  await button(page, 'New chat').click()
  await expect(composer(page)).toBeVisible()
  await page.reload()
  const opened = await catchOpenedUrls(app)
  await button(page.getByRole('status'), 'Open its page').click()
  await expect.poll(opened).toEqual([url])
  expect(asked).toHaveLength(3)
  feed.close().closeAllConnections()
})
