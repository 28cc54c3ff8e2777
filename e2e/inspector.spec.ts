import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { createServer } from 'node:http'
import { join, resolve } from 'node:path'
import { nodeEntry } from './fixtures/launch'
import { button, cards, catchOpenedUrls, expect, settingsFor, test, throughChat } from './support/chat'

const KEY = 'sk-0123456789-not-for-frames'
const size = { width: 900, height: 600 }

function resultsServer(picture = 'http://127.0.0.1/unused.png') {
  const entry = nodeEntry(resolve('e2e/fixtures/results-server.mjs'), picture)
  return { ...entry, env: { ...entry.env, SERVICE_API_KEY: KEY } }
}

/** Answers each save dialog with the name that it offers, in `folder`. */
const saveInto = (app, folder) =>
  app.evaluate(({ dialog }, into) => {
    dialog.showSaveDialog = async (...args) => ({
      canceled: false,
      filePath: `${into}/${args.at(-1).defaultPath.split(/[\\/]/).at(-1)}`,
    })
  }, folder)

const widthOf = (image) => image.evaluate((self) => self.naturalWidth)

test('every kind of result is shown, and a large one whole', async ({ parley, model }) => {
  const fetched = []
  const web = createServer((request, response) => {
    fetched.push(request.url)
    response.setHeader('content-type', 'image/svg+xml')
    response.end('<svg xmlns="http://www.w3.org/2000/svg" width="77" height="40"/>')
  })
  await once(web.listen(0, '127.0.0.1').unref(), 'listening')
  const origin = `http://127.0.0.1:${web.address().port}`
  const mcp = { results: resultsServer(`${origin}/cat.png`) }
  const { app, page } = await parley.launch({ settings: settingsFor(model), mcp, size })
  const opened = await catchOpenedUrls(app)
  await saveInto(app, parley.home)
  const reader = page.getByRole('dialog', { name: 'Whole text' })

  await test.step('text, media, links and files', async () => {
    await throughChat(page, model, { name: /mixed/, arguments: {} })
    const card = cards(page, 'mixed')
    await expect(card).toContainText('"order": 1234567890123456789')
    await expect(card).toContainText('"city": "北京"')
    await expect(card.getByRole('cell', { name: '晴', exact: true })).toBeVisible()
    await expect(card).toContainText('# Not a heading')
    await expect.poll(() => widthOf(card.locator('figure img'))).toBe(120)
    await expect.poll(() => card.locator('audio').evaluate((audio) => audio.duration)).toBe(1)
    await card.getByText('Structured content').click()
    await expect(card.getByText('"degrees": 21')).toBeVisible()

    await button(card, 'Open').click()
    await expect(card).toContainText('It rained all day.')
    await button(card, 'Open in browser').click()
    await expect.poll(opened).toEqual([`${origin}/manual`])
    await button(card, 'Save as…').last().click()
    await expect(page.getByText(/Saved to .*report\.pdf/)).toBeVisible()
    expect(readFileSync(join(parley.home, 'report.pdf'), 'utf8')).toBe('%PDF-1.7')

    expect(fetched).toEqual([])
    await card.getByRole('button', { name: /127\.0\.0\.1/ }).click()
    await expect.poll(() => widthOf(card.getByRole('img', { name: 'cat.png' }))).toBe(77)
    expect(fetched).toEqual(['/cat.png'])
  })

  await test.step("closing the viewer of a replay's image does not run the tool again", async () => {
    const card = cards(page, 'mixed')
    await button(card, 'Inspect').press('Enter')
    await card.getByRole('tab', { name: 'Replay' }).click()
    await button(card, 'Run').click()
    await card.locator('figure img').click()
    await button(page.getByRole('dialog'), 'Close').click()
    await expect(page.getByRole('dialog')).toBeHidden()
    const audit = await page.evaluate(() => window.parley.invoke('audit.list', { filter: {}, limit: 9 }))
    expect(audit.value.records).toHaveLength(2)
    await card.getByRole('button').first().click()
  })

  await test.step('many parts can be searched together, and thousands are read as one text', async () => {
    await throughChat(page, model, { name: /parts/, arguments: { count: 30 } })
    const card = cards(page, 'parts').last()
    await card.getByRole('button').first().click()
    await expect(card.getByText('你好')).toHaveCount(30)
    await button(card, 'Read as one text').click()
    await expect(reader.locator('input')).toBeFocused()
    await page.keyboard.insertText('9 段')
    await expect(reader.getByRole('status')).toHaveText('1 of 3')
    await page.keyboard.press('Shift+Enter')
    await expect(reader.getByRole('status')).toHaveText('3 of 3')
    await page.keyboard.press('Escape')

    await throughChat(page, model, { name: /parts/, arguments: { count: 5000 } })
    await card.getByRole('button').first().click()
    await button(card, 'Read it whole').click()
    await expect(reader).toContainText('第 1 段')
    await reader.getByRole('textbox', { name: 'Page' }).fill('999')
    await expect(reader).toContainText('第 5000 段')
    await page.keyboard.press('Escape')
  })

  await test.step('50 MB on one line is read, searched and saved', async () => {
    await throughChat(page, model, { name: /long/, arguments: { megabytes: 50 } })
    await cards(page, 'long').getByRole('button').first().click()
    await button(cards(page, 'long'), 'Read it whole').click()
    await reader.getByRole('textbox', { name: 'Find in the text' }).fill('的 needle')
    await expect(reader.locator('mark')).toHaveText('的 Needle')
    await expect(reader.locator('mark')).toBeInViewport()
    await button(reader, 'Save as…').click()
    const saved = () => statSync(join(parley.home, 'result.txt'), { throwIfNoEntry: false })?.size
    await expect.poll(saved).toBe(50 * 2 ** 20 + Buffer.byteLength('最后的 Needle'))
  })
})

test('a call is inspected and replayed, and its frames last as long as its chat', async ({
  parley,
  model,
  fixtureServer,
}) => {
  const fixture = await fixtureServer()
  const mcp = { results: resultsServer(), fixture: fixture.entry }
  let { page } = await parley.launch({ settings: settingsFor(model), mcp, size })
  const panel = () => page.getByRole('tabpanel')
  const rows = () => panel().getByRole('listitem')
  const inspect = (tool) => button(cards(page, tool), 'Inspect').click()
  const close = () => page.getByRole('button', { name: 'Inspect', expanded: true }).click()
  const view = (name) => page.getByRole('tab', { name }).click()

  await test.step('a running call shows its progress, and its frames as they pass', async () => {
    await throughChat(page, model, { name: /slow/, arguments: { ms: 1500 } }, async () => {
      await inspect('slow')
      await expect(rows().first()).toContainText(/\+0 ms.*Request.*tools\/call slow/)
      await expect(rows().nth(1)).toContainText('notifications/progress')
      await expect(panel()).toContainText('Frames: 17')
      await close()
    })
  })

  await test.step('frames are masked, and outlast a flood of notifications', async () => {
    await throughChat(page, model, { name: /chatter/, arguments: { count: 10_000 } })
    await inspect('chatter')
    await expect(rows()).toHaveText([/Request.*"count": 10000/s, /Result.*\d m?s.*The key is ••••/s])
    await view('Approval')
    await expect(panel()).toContainText('Decided by: You')
    await close()
  })

  await test.step('what the model was given is what its provider received', async () => {
    const told = await throughChat(page, model, { name: /long/, arguments: { megabytes: 1 } })
    await inspect('long')
    await view('Given to the model')
    expect(told).toContain('Only the first')
    expect(await panel().locator('pre').textContent()).toBe(told)
    await close()
  })

  await test.step('a replay runs with the edited arguments, and the model hears nothing of it', async () => {
    await throughChat(page, model, { name: /echo/, arguments: { text: 'first' } })
    const asked = model.requests.length
    await inspect('echo')
    await view('Replay')
    const text = panel().getByRole('textbox', { name: 'text' })
    await expect(text).toHaveValue('first')
    await text.fill('second')
    await button(panel(), 'Run').click()
    await expect(panel().locator('pre')).toHaveText('second')
    expect(fixture.received().at(-1)).toEqual({ name: 'echo', arguments: { text: 'second' } })
    await panel().getByText('Frames', { exact: true }).click()
    await expect(rows()).toHaveText([/Request.*"text": "second"/s, /Result/])
    expect(model.requests).toHaveLength(asked)
    await close()
  })

  await test.step('a replay shows its progress and can be stopped', async () => {
    await inspect('slow')
    await view('Replay')
    await panel().getByLabel('ms').fill('600000')
    await button(panel(), 'Run').click()
    await expect(panel().getByRole('progressbar')).toBeVisible()
    await button(panel(), 'End the replay').click()
    await expect.poll(() => fixture.received().at(-1)).toEqual({ cancelled: 'slow' })
  })

  await test.step('after a restart the frames are there, until the chat is deleted', async () => {
    ;({ page } = await parley.restart())
    await inspect('echo')
    await expect(rows()).toHaveText([/Request.*"text": "first"/s, /Result.*"text": "first"/s])
    await close()
    const blobs = join(parley.home, 'blobs')
    const chatId = readdirSync(blobs).find((name) => name !== 'scratch')
    const stored = readdirSync(join(blobs, chatId)).filter((name) => name.startsWith('frames-'))
    expect(stored).toHaveLength(4)
    for (const name of stored) expect(readFileSync(join(blobs, chatId, name), 'utf8')).not.toContain(KEY)
    await page.evaluate((id) => window.parley.invoke('chat.remove', id), chatId)
    expect(existsSync(join(blobs, chatId))).toBe(false)
  })
})
