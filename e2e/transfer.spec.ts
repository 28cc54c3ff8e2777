import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { button, expect, goTo, say, settingsFor, test, untilIdle } from './support/chat'
import {
  chatGptExport,
  cherryData,
  cherrySql,
  KEY,
  PNG,
  save,
  unzip,
  writeDatabase,
  zipOf,
} from './support/transfer/samples'
import { startWebDav } from './support/transfer/webdav-server'

async function choose(app, page, path) {
  await app.evaluate(
    ({ dialog }, chosen) => void (dialog.showOpenDialog = async () => ({ filePaths: [chosen] })),
    path,
  )
  await button(page, 'Import or restore a file…').click()
}

test('moves in from other apps, backs up over WebDAV and restores a deleted chat', async ({
  parley,
  model,
}) => {
  const server = await startWebDav('me', '密码')
  const { app, page } = await parley.launch({ settings: settingsFor(model) })
  const dialog = page.getByRole('dialog')
  const file = (name, content) => save(join(parley.home, name), content)
  await goTo(page, 'Settings')

  await choose(app, page, file('other.json', { mcpServers: {} }))
  await expect(dialog.getByRole('alert')).toContainText('no chats that it can read')
  await page.keyboard.press('Escape')

  await choose(
    app,
    page,
    file('chatgpt.zip', zipOf({ 'conversations.json': chatGptExport(), 'file-Abc1.dat': PNG })),
  )
  await expect(dialog.getByRole('region', { name: 'Left out' })).toContainText('notes.pdf')
  await button(dialog, 'Import').click()
  await expect(page.getByText('Chats added: 2.')).toBeVisible()

  await app.evaluate(writeDatabase, { path: join(parley.home, 'cherry'), sql: cherrySql() })
  const database = readFileSync(join(parley.home, 'cherry'))
  await choose(app, page, file('cherry-2.zip', zipOf({ 'Data/cherrystudio.sqlite': database })))
  await expect(dialog.getByRole('region', { name: 'Servers' })).toContainText('npx -y server-github')
  await button(dialog, 'Import').click()
  await button(page, 'Keep until quit').click()
  await expect(page.getByText('Chats added: 1.')).toBeVisible()
  expect(JSON.parse(readFileSync(join(parley.home, 'mcp.json'), 'utf8')).mcpServers.github.disabled).toBe(
    true,
  )
  await choose(app, page, file('cherry-1.zip', zipOf({ 'data.json': cherryData() })))
  await expect(dialog).toContainText('nothing new')
  await page.keyboard.press('Escape')

  await button(page, 'Backup settings…').click()
  await dialog.getByLabel('Back up to').selectOption('webdav')
  await dialog.getByLabel('Folder address').fill(`${server.url}备份/Parley`)
  await dialog.getByLabel('User name').fill('me')
  await dialog.getByLabel('Password').fill('wrong')
  await dialog.getByLabel('Include API keys').check()
  await dialog.getByLabel('Passphrase', { exact: true }).fill('long enough')
  await page.keyboard.press('Enter')
  await expect(dialog.getByRole('alert')).toHaveText('The two do not match.')
  await dialog.getByLabel('Passphrase again').fill('long enough')
  await page.keyboard.press('Enter')
  await button(page, 'Back up now').click()
  await expect(dialog.getByRole('alert')).toContainText('refused this account')
  await page.keyboard.press('Escape')
  await button(page, 'Backup settings…').click()
  await dialog.getByLabel('Password').fill('密码')
  await page.keyboard.press('Enter')
  await button(page, 'Back up now').click()
  await expect(page.getByText('Last backup')).toBeVisible()
  const uploaded = Object.values(unzip(file('uploaded.zip', [...server.files.values()][0]))).join()
  expect(uploaded).toContain('杭州天气怎么样？')
  expect(uploaded).not.toContain(KEY)

  const chat = page.getByRole('button', { name: /^杭州 trip/ })
  const { chat: trip } = JSON.parse(unzip(join(parley.home, 'uploaded.zip'))['chats.json'])[0]
  await page.evaluate((id) => window.parley.invoke('chat.remove', id), trip.id)
  await expect(chat).toBeHidden()
  await page.evaluate(() => window.parley.invoke('servers.remove', 'github'))
  await button(page, 'Restore…').click()
  await dialog.getByRole('button', { name: /parley-/ }).press('Enter')
  const tick = dialog.getByRole('checkbox', { name: 'github' })
  await tick.uncheck()
  await dialog.getByLabel('Passphrase').fill('long enough')
  await page.keyboard.press('Enter')
  await expect(dialog.getByLabel('Passphrase')).toBeHidden()
  // That choice was about the entry without its secrets.
  await expect(tick).toBeChecked()
  await button(dialog, 'Restore').click()
  await expect(dialog).toBeHidden()
  server.close()

  await chat.click()
  model.reply({ text: 'Take an umbrella.' })
  await say(page, '明天呢？')
  await expect(page.getByRole('log')).toContainText('Take an umbrella.')
  expect(model.requests[0].messages.slice(-3).map(({ content }) => content)).toEqual([
    '杭州天气怎么样？',
    '晴。([来源](https://example.com))',
    '明天呢？',
  ])
})

test('exports a chat in each format, and its page shows markup as text', async ({ parley, model }) => {
  const { app, page } = await parley.launch({ settings: settingsFor(model) })
  const question = '<script>document.title = "ran"</script>'
  model.reply({ text: '**加粗。**后文 <img src="x" onerror="document.title = 1">' })
  await say(page, question)
  await expect(page.getByRole('log')).toContainText('后文')
  await untilIdle(page)

  async function exported(format, name) {
    const filePath = join(parley.home, name)
    await app.evaluate(({ dialog }, chosen) => void (dialog.showSaveDialog = async () => chosen), {
      filePath,
    })
    await button(page, 'Export chat').click()
    await page.getByRole('button', { name: format }).click()
    await expect(page.getByText(`Saved to ${filePath}`)).toBeVisible()
    return readFileSync(filePath, 'utf8')
  }

  expect(await exported(/^Markdown/, 'chat.md')).toMatch(/## local\/qwen3 .*\n\n\*\*加粗。\*\*后文/)
  expect(JSON.parse(await exported(/^JSON/, 'chat.json')).messages[0].text).toBe(question)
  const shown = await page.evaluate(
    (html) => {
      const { body } = new DOMParser().parseFromString(html, 'text/html')
      const all = (selector) =>
        [...body.ownerDocument.querySelectorAll(selector)].map((node) => node.textContent)
      return { active: all('script, img'), bold: all('strong'), asked: all('.user .plain') }
    },
    await exported(/^Web page/, 'chat.html'),
  )
  expect(shown).toEqual({ active: [], bold: ['加粗。'], asked: [question] })
})
