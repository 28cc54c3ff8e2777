import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { nodeEntry, publishedScript } from '../fixtures/launch'
import { button, cards, composer, expect, goTo, say, throughChat, toolResults } from './chat'

const field = (scope, label) => scope.getByLabel(label, { exact: true })

export async function setUpModel(page, model) {
  await field(page, 'Provider').selectOption({ label: 'Custom address' })
  await field(page, 'Address').fill(model.baseUrl)
  await field(page, 'Model').fill('qwen3')
  model.reply({ text: 'OK' })
  await button(page, 'Test').click()
  await expect(page.getByText('qwen3 answered in')).toBeVisible()
  await button(page, 'Start chatting').click()
  await expect(composer(page)).toBeFocused()
}

export async function addServer(page, name, entry) {
  await goTo(page, 'Servers')
  await button(page, 'Add a server').first().click()
  const form = page.getByRole('dialog')
  await field(form, 'Name').fill(name)
  if (entry.url) {
    await field(form, 'Kind').selectOption({ label: 'Remote address' })
    await field(form, 'Address').fill(entry.url)
  } else {
    await field(form, 'Command').fill(entry.command)
    for (const [index, argument] of entry.args.entries()) {
      await button(form, 'Add argument').click()
      await field(form, `Argument ${index + 1}`).fill(argument)
    }
  }
  await button(form, 'Save').click()
  await expect(page.getByText('Running', { exact: true })).toBeVisible()
}

/** From an empty data folder to a restart, against the published server-everything and server-filesystem. */
export async function walkStory(parley, model, everything, { transport, packaged = false }) {
  let { page } = await parley.launch({ settings: { language: 'en' }, packaged })
  const folder = join(parley.home, '我的 文件')
  mkdirSync(folder)
  await setUpModel(page, model)
  await addServer(page, 'everything', everything)
  await expect(page.getByRole('main')).toContainText(transport)
  await addServer(page, 'files', nodeEntry(publishedScript('filesystem'), folder))
  await button(page, 'New chat').click()

  const dialog = page.getByRole('dialog')
  const path = join(folder, '笔记.txt')
  await throughChat(page, model, { name: 'files__write_file', arguments: { path, content: '你好' } })
  expect(readFileSync(path, 'utf8')).toBe('你好')

  const sampled = await throughChat(
    page,
    model,
    { name: 'everything__trigger-sampling-request', arguments: { prompt: 'Name a tea' } },
    async () => {
      await expect(dialog).toContainText(/everything asks to use a model.*Name a tea/s)
      await button(dialog, 'Send to model').click()
      await expect(field(dialog, 'Response')).toHaveValue('Oolong')
      await field(dialog, 'Response').fill('Longjing')
      await button(dialog, 'Send to server').click()
    },
    { text: 'Oolong' },
  )
  expect(sampled).toContain('Longjing')

  const elicited = await throughChat(
    page,
    model,
    { name: 'everything__trigger-elicitation-request' },
    async () => {
      await field(dialog, 'String').fill('李雷')
      await button(dialog, 'Submit').click()
    },
  )
  expect(elicited).toMatch(/李雷.*42/s)

  ;({ page } = await parley.restart())
  await cards(page, 'trigger-elicitation-request').getByRole('button').first().click()
  await expect(page.getByRole('log')).toContainText('李雷')
  const sum = await throughChat(page, model, { name: 'everything__get-sum', arguments: { a: 2, b: 3 } })
  expect(toolResults(model.requests.at(-1))).toEqual([
    expect.stringContaining('笔记.txt'),
    sampled,
    elicited,
    sum,
  ])
  expect(sum).toContain('5')

  await button(page, 'Search and commands').click()
  await page.getByRole('dialog').getByRole('combobox').fill('Finished')
  await expect(page.getByRole('option', { name: /Finished\./ })).toHaveCount(4)
  await page.keyboard.press('Escape')
  return page
}

/** The bundled server speaks the 2026 protocol. */
export async function walkExample(page, model) {
  await goTo(page, 'Servers')
  await button(page, 'Add the example server').click()
  await expect(page.getByRole('main')).toContainText('2026-07-28')
  await button(page, 'New chat').click()
  await expect(page.getByRole('log')).toBeHidden()
  const dialog = page.getByRole('dialog')

  model.reply({ text: 'Hello.' })
  await say(page, 'Show me')
  await expect(page.getByRole('log')).toContainText('Hello.')
  expect(await throughChat(page, model, { name: 'example__roll_dice' })).toMatch(/^[1-6] \+ [1-6] = \d+$/)
  const order = await throughChat(page, model, { name: 'example__order_drink' }, () =>
    button(dialog, 'Submit').click(),
  )
  expect(order).toContain('{"drink":"tea","cups":1,"iced":false}')
  const approve = async () => {
    await button(dialog, 'Send to model').click()
    await button(dialog, 'Send to server').click()
  }
  const poem = { name: 'example__write_poem', arguments: { topic: 'tea' } }
  expect(await throughChat(page, model, poem, approve, { text: 'Steam rises' })).toBe('Steam rises')
}
