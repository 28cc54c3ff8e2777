import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { composer, expect, test } from './support/chat'

const kilobytes = (files) => files.reduce((sum, file) => sum + statSync(file).size, 0) / 1000

test('the code that loads at start, and all that ships, stay within their budgets', async ({ parley }) => {
  const { app, page } = await parley.launch({ settings: { language: 'en' } })
  await expect(composer(page)).toBeVisible()
  const loaded = await app.evaluate(() => Object.keys(process.getBuiltinModule('node:module')._cache))
  const main = loaded.filter((file) => file.includes(join('out', 'main')))
  const assets = readFileSync('out/renderer/index.html', 'utf8').match(/assets\/[^"]+\.js/g)
  const shipped = readdirSync('out', { recursive: true }).filter((name) => /\.m?js$/.test(name))

  expect(main.length).toBeGreaterThan(2)
  expect(kilobytes(main), 'main process').toBeLessThan(470)
  expect(kilobytes(assets.map((name) => join('out/renderer', name))), 'window').toBeLessThan(460)
  expect(kilobytes(shipped.map((name) => join('out', name))), 'shipped').toBeLessThan(12_000)
})
