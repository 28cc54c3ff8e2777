import { pathToFileURL } from 'node:url'
import { startEverything } from '../fixtures/launch'
import { button, cards, catchOpenedUrls, expect, say, untilIdle } from '../support/chat'
import { addRoot, attachResource, sendPrompt } from './support/catalog'
import { answerByModel, connect, expectStart, newChat, openCard, openServer, test } from './support/interop'
import { official } from './support/published'

const everything = { ...official('everything'), env: { GREETING: '你好' } }
const tab = (page, name) => page.getByRole('tab', { name, exact: true }).click()

test('server-everything: every kind of result', async ({ page, call }) => {
  await connect(page, { everything })
  const run = (tool, ...rest) => call(`everything__${tool}`, ...rest)

  expect(await run('echo', { message: '你好 🌏' })).toBe('Echo: 你好 🌏')
  expect(await run('get-sum', { a: 2, b: 40 })).toContain('42')
  const environment = await run('get-env')
  expect(environment).toContain('"GREETING": "你好"')
  expect(environment).not.toContain('PARLEY_HOME')
  expect(JSON.parse(await run('get-structured-content', { location: 'Chicago' }))).toHaveProperty('humidity')
  expect(await run('get-annotated-message', { messageType: 'success' })).toContain('completed successfully')

  expect(await run('get-tiny-image')).not.toContain('iVBOR')
  await expect(cards(page, 'get-tiny-image').locator('img')).toHaveJSProperty('naturalWidth', 20)

  expect(await run('get-resource-reference', { resourceId: 3 })).toContain('Resource 3: This is a plaintext')
  expect(await run('get-resource-links', { count: 2 })).toContain('demo://resource/dynamic/text/2')
  const links = await openCard(page, 'get-resource-links')
  await button(links, 'Open').last().click()
  await expect(links).toContainText('Resource 2: This is a plaintext')

  // Left to its default, this tool would download a file.
  const file = { name: 'hello.gz', data: 'data:text/plain,hello', outputType: 'resource' }
  expect(await run('gzip-file-as-resource', file)).toContain('application/gzip')
  await expect(button(await openCard(page, 'gzip-file-as-resource'), 'Save as…')).toBeVisible()
})

test('server-everything: progress, questions and tasks', async ({ app, page, model, call }) => {
  await connect(page, { everything })
  const run = (tool, ...rest) => call(`everything__${tool}`, ...rest)
  const dialog = page.getByRole('dialog')
  const submit = () => button(dialog, 'Submit').click()

  const slow = {
    name: 'everything__trigger-long-running-operation',
    arguments: { duration: 600, steps: 600 },
  }
  model.reply({ calls: [slow] })
  await say(page, 'Take your time')
  await button(page, 'Allow once').click()
  const operation = cards(page, 'trigger-long-running-operation')
  await expect(operation.getByRole('progressbar')).toBeVisible()
  await button(page, 'Stop').click()
  await untilIdle(page)
  await expect(operation).toContainText('Stopped')

  const sampled = run('trigger-sampling-request', { prompt: '天气' }, () => answerByModel(page), {
    text: '晴',
  })
  expect(await sampled).toContain('"text": "晴"')

  const elicited = await run('trigger-elicitation-request', {}, async () => {
    await dialog.getByLabel('String', { exact: true }).fill('李雷')
    await submit()
  })
  expect(elicited).toContain('Name: 李雷')

  const opened = await catchOpenedUrls(app)
  const url = 'http://127.0.0.1/consent'
  const open = () => dialog.getByRole('button', { name: /^Open/ }).click()
  expect(await run('trigger-url-elicitation', { url }, open)).toContain('"action": "accept"')
  expect(await opened()).toEqual([url])

  const report = await run('simulate-research-query', { topic: 'python', ambiguous: true }, async () => {
    await dialog.getByRole('combobox').selectOption({ index: 1 })
    await submit()
  })
  expect(report).toContain('Research Report: python (programming)')
})

test('server-everything: resources, prompts, roots and logs', async ({ app, page, parley, model, call }) => {
  await connect(page, { everything })
  expect(await attachResource(page, model, 'features.md')).toContain('# Everything Server - Features')
  expect(model.requests[0].messages[0].content).toContain('Server Instructions')
  expect(await attachResource(page, model, 'Text', { resourceId: '7' })).toContain('Resource 7')
  expect(await attachResource(page, model, 'Blob', { resourceId: '8' })).toContain('dynamic/blob/8')

  expect(await sendPrompt(page, model, 'simple-prompt')).toContain('a simple prompt')
  expect(await sendPrompt(page, model, 'args-prompt', { city: '杭州' })).toContain('weather in 杭州')
  const embedding = { resourceType: 'Text', resourceId: '9' }
  expect(await sendPrompt(page, model, 'resource-prompt', embedding)).toContain('Resource 9')

  await openServer(page, 'everything')
  await tab(page, 'Prompts')
  await page.getByRole('button', { name: 'completable-prompt' }).click()
  await page.getByRole('option', { name: 'Sales' }).click()
  await page.getByRole('combobox', { name: 'name' }).focus()
  await expect(page.getByRole('listbox', { name: 'Suggestions' })).toHaveText('DavidEveFrank')

  await addRoot(app, page, parley.home)
  await expectStart(page, 'everything')
  await newChat(page)
  expect(await call('everything__get-roots-list')).toContain(pathToFileURL(parley.home).href)
  expect(await call('everything__toggle-simulated-logging')).toContain('Started')
  expect(await call('everything__toggle-subscriber-updates')).toContain('Started')

  await openServer(page, 'everything')
  await tab(page, 'Resources')
  await page.getByRole('button', { name: 'features.md' }).click()
  await page.getByRole('switch', { name: 'Follow changes' }).click()
  await expect(page.getByRole('tabpanel')).toContainText('Changed ')
  await tab(page, 'Log')
  await expect(page.getByRole('tabpanel')).toContainText(/level.message/)
})

for (const transport of ['http', 'sse']) {
  test(`server-everything over ${transport}`, async ({ page, call, keep }) => {
    const url = await keep(
      startEverything(transport).then(({ entry, stop }) => ({ origin: entry.url, stop })),
    )
    await connect(page, { everything: { url } })
    const answer = () => answerByModel(page)
    const told = await call('everything__trigger-sampling-request', { prompt: '天气' }, answer, {
      text: '晴',
    })
    expect(told).toContain('"text": "晴"')
  })
}
