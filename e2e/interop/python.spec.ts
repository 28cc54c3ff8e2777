import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { inServers } from '../../scripts/steps/interop-folders.mjs'
import { button, cards, expect } from '../support/chat'
import { attachResource } from './support/catalog'
import { answerByHand, answerByModel, connect, pythonOf, test, uvRun } from './support/interop'
import { startProgram } from './support/local-services'
import { weatherServer } from './support/weather'

test('mcp 1.x FastMCP asks through sampling before it deletes', async ({ page, parley, model, call }) => {
  await connect(page, { files: uvRun('python-1', 'files.py') })
  const file = join(parley.home, '会议 记录.txt')
  const remove = (...steps) => {
    writeFileSync(file, '')
    return call('files__delete_file', { file_path: file }, ...steps)
  }

  expect(await remove(() => answerByHand(page, 'N'))).toBe(`已保留 ${file}`)
  expect(existsSync(file)).toBe(true)
  expect(await remove(() => answerByHand(page, 'Y'))).toBe(`已删除 ${file}`)
  expect(existsSync(file)).toBe(false)

  expect(await remove(() => answerByModel(page), { text: 'Y' })).toBe(`已删除 ${file}`)
  expect(model.requests.at(-2).messages).toEqual([{ role: 'user', content: `是否要删除文件 ${file} (Y/N)?` }])
  expect(existsSync(file)).toBe(false)

  expect(await remove(() => button(page.getByRole('dialog'), 'Deny').click())).toContain('User rejected')
  expect(existsSync(file)).toBe(true)
})

test('mcp 1.x FastMCP elicits an optional field, and prints to stdout', async ({ page, call }) => {
  await connect(page, { files: uvRun('python-1', 'files.py') })
  const told = await call('files__label_file', {}, async () => {
    await page.getByLabel('Colour').fill('红')
    await page.getByLabel('Note').fill('加急')
    await button(page, 'Submit').click()
  })
  expect(told).toBe('红: 加急')
})

test('mcp 2.x calls, samples and elicits on the 2026 protocol', async ({ page, call }) => {
  await connect(page, { travel: uvRun('python-2', 'travel.py') })
  const city = { city: '杭州' }
  expect(await call('travel__protocol')).toBe('2026-07-28')
  expect(await call('travel__slogan', city, () => answerByModel(page), { text: '人间天堂' })).toBe(
    'qwen3 wrote: 人间天堂',
  )
  const book = async () => {
    await expect(page.getByRole('dialog')).toContainText('Who is staying in 杭州?')
    await page.getByLabel('Guest').fill('李雷')
    await page.getByLabel('Nights').fill('3')
    await button(page, 'Submit').click()
  }
  expect(await call('travel__book', city, book)).toBe('李雷 stays 3 nights in 杭州')
  expect(await call('travel__book', city, () => button(page, 'Decline').click())).toMatch(/decline/i)
})

test('a low-level weather server gets its key from env', async ({ page, model, call, keep }) => {
  const { weather, queries } = await weatherServer(keep, '小雪')
  await connect(page, { weather }, { WEATHER_API_KEY: 'k-5f2a91' })

  expect(await call('weather__get_weather', { city: '上海' })).toBe('{"city": "上海", "sky": "小雪"}')
  expect(queries).toEqual([{ q: '上海', appid: 'k-5f2a91' }])
  expect(await attachResource(page, model, '北京')).toMatch(/weather:\/\/beijing\/current.*beijing.*小雪/)
})

test('stateless HTTP behind a redirect, with dots and slashes in names', async ({
  page,
  model,
  call,
  keep,
}) => {
  const origin = await keep(startProgram(pythonOf('python-1'), [inServers('python-1', 'stateless.py')]))
  const url = `${origin}/mcp`
  expect((await fetch(url, { method: 'POST', redirect: 'manual' })).status).toBe(307)
  await connect(page, { github: { url } })

  expect(await call(/get_user_info/, { username: 'octo' })).toBe('owner.github/get_user_info 查到了 octo')
  await expect(cards(page, 'github: owner.github/get_user_info')).toContainText('Done')
  const second = model.requests[0].tools.find((tool) => tool.function.description.includes('旧版')).function
    .name
  expect(await call(second, { username: 'octo' })).toBe('owner/github.get_user_info 查到了 octo')
})

test('fastapi-mcp with an SSE mount and an HTTP mount', async ({ page, call, keep }) => {
  const origin = await keep(startProgram(pythonOf('python-1'), [inServers('python-1', 'shop.py')]))
  await connect(page, { items: { url: `${origin}/items-mcp` }, orders: { url: `${origin}/orders-mcp` } })

  expect(JSON.parse(await call('items__get_item', { item_id: 7 }))).toEqual({ id: 7, name: '龙井茶' })
  expect(await call('items__get_item', { item_id: 8 })).toContain('没有这件商品')
  await expect(cards(page, 'get_item').last()).toContainText('Error')
  expect(JSON.parse(await call('orders__place_order', { item: '龙井茶', quantity: 2 }))).toEqual({
    placed: { item: '龙井茶', quantity: 2, note: null },
  })
})
