import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { inServers } from '../../scripts/steps/interop-folders.mjs'
import { button, expect, say, toolResults } from '../support/chat'
import { attachResource, sendPrompt } from './support/catalog'
import { connect, expectStart, nextRequest, npx, offered, paste, test } from './support/interop'
import { sqliteServer, uvx, withOlderSdk } from './support/published'

async function expectOlderSdkAdvised(page, entry, secrets = {}) {
  await paste(page, { 'as-published': entry }, secrets)
  await expectStart(page, 'as-published', 'Failed')
  await expect(page.getByRole('main')).toContainText(/written for version 1.*mcp<2/)
}

test('mcp-server-sqlite turns a question into a query and a table', async ({ page, parley, model, call }) => {
  const entry = sqliteServer(parley.home)
  await expectOlderSdkAdvised(page, entry)
  await connect(page, { sqlite: withOlderSdk(entry) })

  const query = 'SELECT name, price FROM products ORDER BY price DESC'
  model.reply({ calls: [{ name: 'sqlite__read_query', arguments: { query } }] }, (request) => {
    // The server answers with Python's notation for a list.
    const rows = JSON.parse(toolResults(request)[0].replaceAll("'", '"'))
    return {
      text: ['|名称|价格|', '|-|-|', ...rows.map(({ name, price }) => `|${name}|${price}|`)].join('\n'),
    }
  })
  await say(page, '有哪些商品？按价格从高到低排列。')
  await expect(page.getByRole('log')).toContainText(query)
  await button(page, 'Allow once').click()
  const rows = page.getByRole('log').getByRole('row')
  await expect(rows).toHaveCount(21)
  await expect(rows.nth(1).getByRole('cell')).toHaveText(['商品20', '190'])

  await call('sqlite__append_insight', { insight: '商品20 最贵' })
  expect(await attachResource(page, model, 'Memo')).toContain('商品20 最贵')
  expect(await sendPrompt(page, model, 'mcp-demo', { topic: '茶叶零售' })).toContain('茶叶零售')
})

// The tools below reach the internet, so they are listed and never called.

test('Baidu Maps from npm asks for its key and lists its tools', async ({ page, model }) => {
  const baidu = { ...npx('@baidumap/mcp-server-baidu-map@1.0.5'), env: { BAIDU_MAP_API_KEY: 'xxx' } }
  await connect(page, { baidu }, { BAIDU_MAP_API_KEY: 'k-5f2a91' })
  const tools = offered(await nextRequest(page, model), 'baidu')
  expect(tools).toHaveLength(10)
  expect(tools).toContain('map_geocode')
})

test('Baidu Maps from PyPI asks for its key and lists its tools', async ({ page, parley, model }) => {
  const entry = { ...uvx('mcp-server-baidu-maps@0.2.4'), env: { BAIDU_MAPS_API_KEY: '<YOUR_API_KEY>' } }
  const secrets = { BAIDU_MAPS_API_KEY: 'k-5f2a91' }
  await expectOlderSdkAdvised(page, entry, secrets)
  // A new start forgets where secrets are to be kept.
  const again = await parley.restart()
  await connect(again.page, { baidu: withOlderSdk(entry) }, secrets)
  const tools = offered(await nextRequest(again.page, model), 'baidu')
  expect(tools).toHaveLength(10)
  expect(tools).toContain('map_geocode')
})

test.describe('given a catalog in the folder PARLEY_LIVEMCPBENCH', () => {
  const folder = process.env.PARLEY_LIVEMCPBENCH
  test.skip(!folder, 'Set PARLEY_LIVEMCPBENCH to a folder with the catalog.json of LiveMCPBench.')

  test('the tool list of bing-cn-mcp, replayed by npx and by cmd /c npx', async ({ page, model }) => {
    const catalog = resolve(folder, 'catalog.json')
    const plain = npx(inServers('node'), catalog, 'bing-cn-mcp')
    await connect(page, { plain, wrapped: { command: 'cmd', args: ['/c', 'npx', ...plain.args] } })
    const request = await nextRequest(page, model)
    const names = JSON.parse(readFileSync(catalog, 'utf8'))['bing-cn-mcp'].tools.map(({ name }) => name)
    expect(names).toContain('bing_search')
    for (const server of ['plain', 'wrapped']) expect(offered(request, server).sort()).toEqual(names.sort())
  })
})
