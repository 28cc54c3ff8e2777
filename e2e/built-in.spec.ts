import { once } from 'node:events'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { SEARCH_KEY, searchProvider } from './fixtures/search-provider'
import { button, expect, goTo, settingsFor, test as base, throughChat } from './support/chat'
import { filesOf, row, SMALL, withoutKeychain } from './support/servers'

const test = base.extend({
  /** A page in GBK, and the search providers. */
  site: async ({}, provide) => {
    const visits = []
    const search = searchProvider()
    const server = createServer((request, response) => {
      if (request.url !== '/page') return void search(request, response)
      visits.push(request.url)
      response.writeHead(200, { 'content-type': 'text/html; charset=gbk' })
      response.end(Buffer.concat([Buffer.from('<h1>'), Buffer.from('d6d0cec4', 'hex')]))
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    await provide({ url: `http://127.0.0.1:${server.address().port}`, visits })
    server.close().closeAllConnections()
  },
})

const card = (page, name) => page.getByRole('region', { name, exact: true })

const willPick = (app, ...paths) =>
  app.evaluate(({ dialog }, filePaths) => void (dialog.showOpenDialog = async () => ({ filePaths })), paths)

async function browse(page) {
  await goTo(page, 'Servers')
  await button(page, 'Browse').click()
}

/** Opens a card's dialog, fills it in and saves it. */
async function setUp(page, name, fill = async (_dialog) => {}) {
  await button(card(page, name), /^(Set up|Change)…$/).click()
  const dialog = page.getByRole('dialog', { name })
  await fill(dialog)
  await button(dialog, /^(Add|Save)$/).click()
}

const running = (page, name) => expect(row(page, name)).toContainText('Running')

test('the built-in servers are set up and used with no Node on the path', async ({ parley, model, site }) => {
  const { app, page } = await parley.launch({
    settings: settingsFor(model),
    env: { PATH: '', SHELL: '/bin/false' },
    size: SMALL,
  })
  const [folder, database] = [join(parley.home, '我的 文档'), join(parley.home, 'shop.db')]
  mkdirSync(folder)
  writeFileSync(join(folder, 'note.txt'), 'Buy tea')
  await app.evaluate((_, path) => {
    const shop = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path)
    shop.exec("CREATE TABLE products (name, price); INSERT INTO products VALUES ('茶', 12.5), ('Kettle', 45)")
    shop.close()
  }, database)

  await browse(page)
  await setUp(page, 'Files', async (dialog) => {
    await expect(button(dialog, 'Add')).toBeDisabled()
    await willPick(app, folder)
    await button(dialog, 'Choose folders…').click()
  })
  await setUp(page, 'SQLite', async (dialog) => {
    await willPick(app, join(folder, 'note.txt'))
    await button(dialog, 'Choose a file…').click()
    await expect(dialog.getByRole('alert')).toContainText('not a SQLite database')
    await willPick(app, database)
    await button(dialog, 'Choose a file…').click()
  })
  await setUp(page, 'Web fetch')
  await setUp(page, 'Web search', async (dialog) => {
    await dialog.getByLabel('Provider').selectOption('SearXNG')
    await dialog.getByLabel('Address').fill(`${site.url}/searxng`)
  })
  for (const name of ['files', 'sqlite', 'fetch', 'search']) await running(page, name)
  expect(filesOf(parley).servers()).toEqual({
    files: { command: 'parley:files', args: [folder] },
    sqlite: { command: 'parley:sqlite', args: [database] },
    fetch: { command: 'parley:fetch' },
    search: { command: 'parley:search', args: ['searxng'], env: { SEARCH_URL: `${site.url}/searxng` } },
  })

  async function toChat() {
    // Shortcuts do nothing while a dialog is open, and the list shows a change before its dialog closes.
    await expect(page.getByRole('dialog')).toBeHidden()
    await page.keyboard.press('ControlOrMeta+n')
  }
  const use = (name, input) => throughChat(page, model, { name, arguments: input })
  await toChat()
  expect(await use('sqlite__read_query', { sql: 'SELECT name FROM products WHERE price < 30' })).toBe(
    '{"columns":["name"],"rows":[["茶"]]}',
  )
  await use('files__edit_file', { path: 'note.txt', old_text: 'tea', new_text: '茶' })
  expect(readFileSync(join(folder, 'note.txt'), 'utf8')).toBe('Buy 茶')
  expect(await use('search__search_web', { query: 'tea' })).toContain('1. tea 1\nhttps://pages.test/1')
  expect(await use('fetch__fetch_page', { url: `${site.url}/page` })).toContain('private or local')
  expect(site.visits).toEqual([])

  await browse(page)
  await setUp(page, 'Web fetch', (dialog) => dialog.getByRole('switch').click())
  await expect(row(page, 'fetch')).toContainText('Private addresses allowed')
  await running(page, 'fetch')
  await toChat()
  expect(await use('fetch__fetch_page', { url: `${site.url}/page` })).toBe(`${site.url}/page\n\n# 中文`)
})

test('a search key stays out of mcp.json, and reaches only its own provider', async ({
  parley,
  model,
  site,
}) => {
  const env = { SEARCH_URL: `${site.url}/bocha` }
  const { app, page } = await parley.launch({
    settings: settingsFor(model),
    mcp: { web: { command: 'parley:search', args: ['bocha'], env } },
  })
  const files = filesOf(parley)
  await withoutKeychain(app)
  await browse(page)
  await setUp(page, 'Web search', (dialog) => dialog.getByLabel('API key').fill(SEARCH_KEY))
  await button(page.getByRole('dialog').last(), /quit/).click()
  await running(page, 'web')
  expect(files.servers().web.env).toEqual({ ...env, SEARCH_API_KEY: expect.stringMatching(/^\$\{secret:/) })

  await button(page, 'Change…').click()
  const dialog = page.getByRole('dialog')
  await expect(button(dialog, 'Save')).toBeEnabled()
  await dialog.getByLabel('Provider').selectOption('Tavily')
  await expect(button(dialog, 'Save')).toBeDisabled()
  await page.keyboard.press('Escape')

  await expect(page.getByRole('dialog')).toBeHidden()
  await page.keyboard.press('ControlOrMeta+n')
  const call = { name: 'web__search_web', arguments: { query: '天气' } }
  expect(await throughChat(page, model, call)).toContain('About 天气')
})
