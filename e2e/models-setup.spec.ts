import { readdir, readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { button, composer, expect, goTo, say, test, untilIdle } from './support/chat'
import { startScriptedModel } from './support/scripted-model'

const KEY = 'sk-first-0123456789abcdefghij'
const SECOND_KEY = 'sk-second-0123456789abcdefghij'
const size = { width: 900, height: 600 }

const field = (page, label) => page.getByLabel(label, { exact: true })
const textOf = (parley, name) => readFile(join(parley.home, name), 'utf8')
const settingsOf = async (parley) => JSON.parse(await textOf(parley, 'settings.json'))
const secretsOf = async (parley) => Object.values(JSON.parse(await textOf(parley, 'secrets.json')))

async function filesHolding(parley, secret) {
  const entries = await readdir(parley.home, { recursive: true, withFileTypes: true })
  const found = []
  for (const entry of entries.filter((one) => one.isFile())) {
    const bytes = await readFile(join(entry.parentPath, entry.name))
    if (bytes.includes(secret) || bytes.includes(secret, 'utf16le')) found.push(entry.name)
  }
  return found
}

/** Sends every request to the mock instead: those for `origins` to its API, the rest to a path that it lacks. */
async function standIn({ app, page }, baseUrl, origins) {
  await app.evaluate(
    ({ net }, to) => {
      const request = (globalThis.realRequest ??= net.request.bind(net))
      globalThis.asked = []
      net.request = (options) => {
        const { origin, pathname } = new URL(options.url)
        globalThis.asked.push(origin)
        const url = new URL(to.origins.includes(origin) ? pathname : '/nothing', to.baseUrl).href
        return request({ ...options, url })
      }
    },
    { baseUrl, origins },
  )
  const takeAsked = () => app.evaluate(() => globalThis.asked.splice(0))
  // Proven on the mock's own address, before any other is named.
  const draft = { baseUrl, keys: [], headers: [] }
  await page.evaluate((input) => window.parley.invoke('providers.list', input), draft)
  expect(await takeAsked()).toEqual([new URL(baseUrl).origin])
  return takeAsked
}

const keyed = test.extend({
  model: async ({}, provide) => {
    const many = Array.from({ length: 400 }, (_, index) => `vendor/model-${index}`)
    const model = await startScriptedModel({
      apiKey: [KEY, SECOND_KEY],
      models: ['deepseek-v4-pro', 'qwen3', ...many],
      otherwise: { text: 'Hello there.' },
    })
    await provide(model)
    await model.close()
  },
})

keyed('first run leads to an answer, with the key in the keychain only', async ({ parley, model }) => {
  let running = await parley.launch({ settings: { language: 'en' }, keychain: true, size })
  let { page } = running
  await standIn(running, model.baseUrl, ['https://api.deepseek.com'])
  await expect(page.getByRole('heading', { name: 'Connect a model' })).toBeVisible()
  await expect(composer(page)).toBeFocused()
  await composer(page).fill('Typed early')

  await field(page, 'API key').fill(KEY)
  await field(page, 'Model').fill('v4 pro')
  await page.getByRole('option', { name: 'deepseek-v4-pro' }).click()
  await button(page, 'Test').click()
  await expect(page.getByText('deepseek-v4-pro answered in')).toBeVisible()
  await button(page, 'Start chatting').click()
  await expect(composer(page)).toBeFocused()
  await page.keyboard.press('Enter')
  await expect(page.getByRole('log')).toContainText('Hello there.')
  expect(model.requests.at(-1).messages.at(-1).content).toBe('Typed early')
  expect(await settingsOf(parley)).toMatchObject({
    providers: { deepseek: { apiKey: expect.stringMatching(/^\$\{secret:.+\}$/) } },
    defaultModel: 'deepseek/deepseek-v4-pro',
  })
  await parley.quit()
  expect(await filesHolding(parley, KEY)).toEqual([])

  ;({ page } = running = await parley.restart())
  await standIn(running, model.baseUrl, ['https://api.deepseek.com'])
  model.reply({ text: 'Still here.' })
  await say(page, 'Again')
  await expect(page.getByRole('log')).toContainText('Still here.')
})

keyed(
  'the form names each mistake, and a key kept until quit is asked for again',
  async ({ parley, model }) => {
    keyed.skip(process.platform !== 'linux', 'Only Linux can lack a keychain')
    let { page } = await parley.launch({ settings: { language: 'zh-CN' }, size })
    await field(page, '语言').selectOption('en')
    await field(page, 'Theme').selectOption('dark')
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark')
    await button(page, 'Use servers without a model').click()
    await expect(page.getByRole('heading', { name: 'Servers', exact: true })).toBeVisible()
    await button(page, 'New chat').first().click()

    await field(page, 'Provider').selectOption({ label: 'Custom address' })
    for (const [address, key, name, cause] of [
      [model.baseUrl, 'sk-wrong-key', 'qwen3', 'rejected the API key'],
      [`${model.baseUrl}/oops`, KEY, 'qwen3', `no such API at ${model.baseUrl}/oops/chat/completions`],
      [model.baseUrl, KEY, 'qwen4', 'has no model “qwen4”'],
    ]) {
      await field(page, 'Address').fill(address)
      await field(page, 'API key').fill(key)
      await field(page, 'Model').fill(name)
      await button(page, 'Test').click()
      await expect(page.getByRole('alert')).toContainText(cause)
    }
    await field(page, 'Model').fill('qwen3')
    await field(page, 'Model').press('Enter')
    await button(page, 'Keep until quit').click()
    await expect(composer(page)).toBeFocused()
    await say(page, 'Hi')
    await expect(page.getByRole('log')).toContainText('Hello there.')
    await parley.quit()
    expect(await filesHolding(parley, KEY)).toEqual([])
    expect(await readdir(parley.home)).not.toContain('secrets.json')

    ;({ page } = await parley.restart())
    await say(page, 'Again')
    await expect(page.getByRole('alert')).toContainText('kept only until Parley quit')
    await button(page, 'Check the provider').click()
    await expect(page.getByText('kept only until Parley quit')).toBeVisible()
    await field(page, 'API key').fill(KEY)
    await button(page, 'Save').click()
    await button(page, 'Save unencrypted').click()
    await expect(field(page, 'Default model')).toBeVisible()
    expect(await secretsOf(parley)).toEqual([{ plain: KEY }])
    expect((await stat(join(parley.home, 'secrets.json'))).mode & 0o777).toBe(0o600)
  },
)

keyed('the Models page adds, edits, renames and removes providers', async ({ parley, model }) => {
  const running = await parley.launch({ settings: { language: 'en' }, env: { SECOND_KEY }, size })
  const { page } = running
  const takeAsked = await standIn(running, model.baseUrl, [new URL(model.baseUrl).origin])
  await page.evaluate(() => window.parley.invoke('secrets.keepIn', 'file'))
  await goTo(page, 'Models')
  await button(page, 'Custom address').click()
  await field(page, 'API key').fill(KEY)
  await button(page, 'Add another key').click()
  await field(page, 'API key 2').fill('${env:SECOND_KEY}')
  await button(page, 'Add a header').click()
  await field(page, 'Header 1 name').fill('X-Gateway-Token')
  await field(page, 'Header 1 value').fill('gateway-secret')
  await field(page, 'Address').fill(new URL(model.baseUrl).host)
  await expect(page.getByText(`Requests go to ${model.baseUrl}/chat/completions`)).toBeVisible()
  expect(await takeAsked()).toEqual([])

  const search = field(page, 'Add a model')
  await search.focus()
  await expect(page.getByText('302 more.')).toBeVisible()
  await search.fill('model-399')
  await search.press('ArrowDown')
  await search.press('Enter')
  await search.fill('unlisted')
  await search.press('Enter')
  await button(page, 'vendor/model-399').click()
  await field(page, 'Reasoning effort').selectOption('High')
  await field(page, 'Context size').fill('32000')
  await field(page, 'Input price').fill('2')
  await field(page, 'Output price').fill('8')
  await field(page, 'Cached price').fill('0.5')
  await button(page, 'Save').click()
  await expect(field(page, 'Default model')).toHaveValue('local/vendor/model-399')
  expect((await settingsOf(parley)).providers.local).toMatchObject({
    apiKey: [expect.stringContaining('${secret:'), '${env:SECOND_KEY}'],
    headers: { 'X-Gateway-Token': expect.stringContaining('${secret:') },
    models: ['vendor/model-399', 'unlisted'],
    modelSettings: { 'vendor/model-399': { contextSize: 32_000 } },
  })

  await page.getByRole('button', { name: /^local/ }).click()
  await expect(field(page, 'API key')).toHaveValue('')
  await expect(field(page, 'Header 1 value')).toHaveValue('')
  await button(page, 'Test').click()
  await expect(page.getByText('answered in')).toBeVisible()
  await field(page, 'Name').fill('work')
  await button(page, 'Save').click()
  await expect(field(page, 'Default model')).toHaveValue('work/vendor/model-399')

  await button(page, 'New chat').first().click()
  for (const words of ['One', 'Two']) {
    model.reply({ text: `${words} done.`, usage: { input: 12_000, cached: 8000, output: 1000 } })
    await say(page, words)
    await expect(page.getByRole('article').last()).toContainText(`${words} done.`)
    await untilIdle(page)
  }
  const sent = model.exchanges.slice(-2).map(({ headers }) => headers)
  expect(sent).toMatchObject(
    [KEY, SECOND_KEY].map((key) => ({ authorization: `Bearer ${key}`, 'x-gateway-token': 'gateway-secret' })),
  )
  expect(model.requests.at(-1).reasoning_effort).toBe('high')
  await expect(page.getByRole('article').last()).toContainText(
    /12K in · 8K cached · 1K out · .+ tokens\/s · \$0\.02/,
  )
  await expect(button(page, '26K tokens · $0.04')).toBeVisible()

  const ollama = await startScriptedModel({ models: ['llama4'] })
  try {
    await goTo(page, 'Models')
    await button(page, 'Look on this computer').click()
    await expect(page.getByText('did not answer on their usual ports')).toBeVisible()
    await page.getByRole('button', { name: /^work/ }).click()
    await button(page, 'Remove provider').click()
    await button(page, 'Remove').click()
    await expect.poll(() => secretsOf(parley)).toEqual([])
    expect(await settingsOf(parley)).toEqual({ language: 'en', providers: {} })

    const takeLookedAt = await standIn(running, ollama.baseUrl, ['http://127.0.0.1:11434'])
    await button(page, 'Look on this computer').click()
    await button(page, 'Use Ollama').click()
    expect(new Set((await takeLookedAt()).map((origin) => new URL(origin).port))).toEqual(
      new Set(['11434', '1234', '8080']),
    )
    await button(page, 'Save').click()
    await expect(field(page, 'Default model')).toHaveValue('ollama/llama4')
  } finally {
    await ollama.close()
  }
})
