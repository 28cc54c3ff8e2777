import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { button, composer, expect, test } from './support/chat'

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
