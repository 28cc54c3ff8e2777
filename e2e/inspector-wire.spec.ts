import { resolve } from 'node:path'
import { nodeEntry } from './fixtures/launch'
import { button, expect, goTo, test } from './support/chat'

test("a server's wire log follows, pauses, filters, copies and clears", async ({ parley }) => {
  const mcp = { results: nodeEntry(resolve('e2e/fixtures/results-server.mjs')) }
  const { app, page } = await parley.launch({
    settings: { language: 'en' },
    mcp,
    size: { width: 900, height: 600 },
  })
  await goTo(page, 'Servers')
  await page.getByText('results', { exact: true }).click()
  await page.getByRole('tab', { name: 'Wire' }).click()
  const wire = page.getByRole('tabpanel', { name: 'Wire' })
  const rows = wire.getByRole('listitem')
  const run = (tool, count) =>
    page.evaluate(
      (job) => window.parley.invoke('tools.run', { ...job, server: 'results', callId: crypto.randomUUID() }),
      { tool, arguments: JSON.stringify({ count }) },
    )

  await expect(rows.filter({ hasText: /Result.*tools\/list/ })).toBeVisible()
  await run('chatter', 3000)
  await expect(rows.filter({ hasText: 'line 2999' })).toBeInViewport()
  await expect(wire).toContainText(/Older frames dropped: 200\d/)

  await button(wire, 'Pause').click()
  await run('parts', 1)
  await wire.getByRole('searchbox').fill('PARTS')
  await expect(rows).toHaveText([/Result.*tools\/list/])
  await button(wire, 'Resume').click()
  await expect(rows).toHaveText([/tools\/list/, /Request.*tools\/call parts/, /Result.*tools\/call parts/])
  await rows.last().getByRole('button').click()
  await expect(rows.last().getByText('第 1 段')).toBeInViewport()

  await button(wire, 'Copy as JSON Lines').click()
  await expect(page.getByText('Frames copied: 3')).toBeVisible()
  const copied = await app.evaluate(({ clipboard }) => clipboard.readText())
  expect(JSON.parse(copied.split('\n')[1])).toMatchObject({
    direction: 'sent',
    message: { params: { name: 'parts' } },
  })

  await button(wire, 'Clear').click()
  await expect(wire).toContainText('No frames yet')
  await run('parts', 1)
  await expect(rows).toHaveCount(2)
})
