import { button, cards, composer, expect, goTo, say, settingsFor, test, untilIdle } from './support/chat'
import { gate } from './support/gate'

const size = { width: 900, height: 600 }
const withModels = (model) =>
  settingsFor(model, {
    providers: { local: { baseUrl: model.baseUrl, models: ['qwen3', 'deepseek', 'glm'] } },
  })
const said = (request) =>
  request.messages.filter(({ role }) => role !== 'system').map(({ content }) => content)
const item = (page, name) => page.getByRole('menuitem', { name })

test('branches, and models side by side', async ({ parley, model, fixtureServer }) => {
  const server = await fixtureServer()
  let { page } = await parley.launch({ settings: withModels(model), mcp: { fixture: server.entry }, size })
  const log = () => page.getByRole('log')
  const column = (name) => log().getByRole('region', { name: `local/${name}` })
  await expect(button(page, /^Tools: [1-9]/)).toBeVisible()

  await test.step('edit, regenerate, and back to each', async () => {
    model.reply({ text: 'Paris' }, { text: 'Rome' }, { text: 'Roma' })
    await say(page, 'Capital of France?')
    await expect(log()).toContainText('Paris')
    await untilIdle(page)
    await button(page, 'Edit and resend').click()
    await page.getByLabel('Your new wording').fill('Capital of Italy?')
    await page.keyboard.press('Enter')
    await expect(log()).toContainText('Rome')
    await button(page, 'Regenerate with another model').click()
    await item(page, 'glm').click()
    await expect(log()).toContainText('Roma')
    expect(model.requests.map((request) => [request.model, ...said(request)])).toEqual([
      ['qwen3', 'Capital of France?'],
      ['qwen3', 'Capital of Italy?'],
      ['glm', 'Capital of Italy?'],
    ])
    await button(page, 'Previous version').last().click()
    await expect(log()).toContainText('Rome')
    await button(page, 'Previous version').first().click()
    await expect(log()).toContainText(/France.*1\/2.*Paris/s)
    await expect(button(page, 'Previous version')).toBeFocused()
  })

  await test.step('both stream, ask for consent and outlast a reload', async () => {
    const held = gate()
    const answer = ({ model: name, messages }) =>
      messages.at(-1).role === 'user'
        ? { text: `${name} looks`, hold: held.opened, calls: [{ name: /echo/, arguments: { text: name } }] }
        : { text: `Verdict of ${name}`, hold: name === 'qwen3' ? gate().opened : undefined }
    model.reply(answer, answer, answer, answer)
    await button(page, 'Ask side by side').click()
    await page.getByRole('switch', { name: 'local/deepseek' }).click()
    await page.keyboard.press('Escape')
    await say(page, 'Compare')
    await expect(column('qwen3')).toContainText('qwen3 looks')
    await page.reload()
    await expect(column('deepseek')).toContainText('deepseek looks')
    const [left, right] = [await column('qwen3').boundingBox(), await column('deepseek').boundingBox()]
    expect([right.y, right.x + right.width <= size.width, right.width > 300]).toEqual([left.y, true, true])
    held.open()
    await expect(cards(page, 'echo')).toHaveCount(2)
    await button(column('qwen3'), 'Deny').click()
    await button(column('deepseek'), 'Allow once').click()
    await expect(column('deepseek')).toContainText('Verdict of deepseek')
    await expect(column('qwen3')).toContainText('Verdict of qwen3')
    expect(server.received()).toMatchObject([{ arguments: { text: 'deepseek' } }])
    await button(page, 'Stop').click()
    await expect(column('qwen3')).toContainText('Stopped.')
  })

  await test.step('after a restart, one goes on and the other can still be found', async () => {
    ;({ page } = await parley.restart())
    await button(column('deepseek'), 'Go on from this').click()
    await expect(column('deepseek')).toContainText('In use')
    model.reply({ text: 'A long reply\n\n'.repeat(80) + 'The end' })
    await say(page, 'Next')
    await expect(page.getByText('The end')).toBeInViewport()
    expect(model.requests.at(-1).model).toBe('deepseek')
    expect(said(model.requests.at(-1)).slice(-2)).toEqual(['Verdict of deepseek', 'Next'])
    await button(page, 'Search and commands').click()
    await page.getByRole('dialog').getByRole('combobox').fill('"Verdict of qwen3"')
    await page.getByRole('option', { name: /Verdict of qwen3/ }).click()
    await expect(column('qwen3').getByText('Verdict of qwen3')).toBeInViewport()
  })
})

test('the list of chats, and assistants', async ({ parley, model, fixtureServer }) => {
  const { entry } = await fixtureServer()
  let { page } = await parley.launch({ settings: withModels(model), mcp: { fixture: entry }, size })
  const list = () => page.getByRole('navigation', { name: 'Chats' })
  const field = (name) => page.getByRole('dialog').getByLabel(name, { exact: true })
  const picker = () => page.getByRole('combobox', { name: 'Model' })
  async function ask(text) {
    model.reply({ text: `Re: ${text}` })
    await say(page, text)
    await expect(page.getByRole('log')).toContainText(`Re: ${text}`)
    return model.requests.at(-1)
  }
  async function save() {
    await button(page, 'Save').click()
    await expect(page.getByRole('dialog')).toBeHidden()
  }

  await test.step('a new chat takes the model last picked', async () => {
    await picker().selectOption('local/glm')
    for (const text of ['One', 'Two', 'Three']) {
      expect((await ask(text)).model).toBe('glm')
      await button(page, 'New chat').click()
      await expect(page.getByRole('log')).toBeHidden()
    }
  })

  await test.step('pin, folder and rename, by pointer and by keyboard', async () => {
    await button(list(), 'One').click({ button: 'right' })
    await item(page, 'Pin').click()
    await expect(list()).toHaveText(/^PinnedOneRecentThreeTwo$/)
    await button(list(), 'One').focus()
    await page.keyboard.press('End')
    await expect(button(list(), 'Two')).toBeFocused()
    await page.keyboard.press('Tab')
    await page.keyboard.press('Enter')
    await expect(item(page, 'Rename chat')).toBeFocused()
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key)
    await field('Folder').fill('工作')
    await save()
    await button(list(), 'Three').press('F2')
    model.reply({ text: 'Third' })
    await button(page, 'Ask the model for one').click()
    await expect(field('Title')).toHaveValue('Third')
    await save()
    await expect(list()).toHaveText(/^PinnedOne工作1TwoRecentThird$/)
  })

  await test.step('Undo brings back the chat with its draft, and a quit makes a deletion final', async () => {
    await button(list(), 'Third').click()
    await expect(page.getByRole('log')).toContainText('Re: Three')
    await composer(page).fill('A draft')
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('Tea') })
    await expect(button(page, 'Remove notes.txt')).toBeVisible()
    await button(page, 'Delete chat').click()
    await expect(button(list(), 'Third')).toBeHidden()
    await button(page, 'Undo').click()
    await expect(composer(page)).toHaveValue('A draft')
    await button(page, 'Remove notes.txt').click()
    await button(list(), 'Two').press('Delete')
    await expect(button(page, 'Undo')).toBeVisible()
    ;({ page } = await parley.restart())
    await expect(list()).toHaveText(/^PinnedOneRecentThird$/)
    await expect(composer(page)).toHaveValue('A draft')
  })

  await test.step('an assistant shapes the request, and a chat can change and reset that', async () => {
    await expect(button(page, /^Tools: [1-9]/)).toBeVisible()
    await goTo(page, 'Assistants')
    await button(page, 'New assistant').click()
    await field('Name').fill('Poet')
    await field('System prompt').fill('Answer in verse.')
    await field('Model').selectOption('local/deepseek')
    await field('Temperature').fill('3')
    await expect(page.getByRole('alert')).toHaveText('Enter a number from 0 to 2.')
    await field('Temperature').fill('０。５')
    await page.getByRole('button', { name: /^fixture/ }).click()
    await field('echo').uncheck()
    await save()
    await button(page, 'Start a chat').click()
    await expect(picker()).toHaveValue('local/deepseek')
    const first = await ask('Rain')
    expect([first.model, first.temperature, first.top_p]).toEqual(['deepseek', 0.5, undefined])
    expect(first.messages[0].content).toMatch(/^Answer in verse\./)
    expect(JSON.stringify(first.tools)).toContain('fixture__about')
    expect(JSON.stringify(first.tools)).not.toContain('fixture__echo')

    await button(page, 'Set up this chat').click()
    await field('Temperature').fill('1')
    await field('Use fixture').click()
    await save()
    const changed = await ask('Snow')
    expect([changed.temperature, changed.tools]).toEqual([1, undefined])
    await button(page, 'Set up this chat').click()
    await button(page, 'Reset Temperature').click()
    await button(page, 'Reset Servers and tools').click()
    await save()
    expect(await ask('Hail')).toMatchObject({ temperature: 0.5, tools: first.tools })

    await page.getByRole('combobox', { name: 'Assistant' }).selectOption('No assistant')
    expect(JSON.stringify(await ask('Fog'))).not.toContain('verse')
  })
})

test('the transcript keeps to its end when one part shrinks as another grows', async ({ parley, model }) => {
  const { page } = await parley.launch({ settings: settingsFor(model), size })
  const held = gate()
  model.reply({
    text: 'A line\n\n'.repeat(60) + 'Middle',
    hold: held.opened,
    after: '\n\nMore'.repeat(30) + '\n\nEnd',
  })
  await say(page, 'Go')
  await expect(page.getByText('Middle')).toBeInViewport()
  await page.getByRole('log').evaluate(async (log) => {
    const frame = () => new Promise(requestAnimationFrame)
    const note = log.appendChild(document.createElement('div'))
    note.style.height = '60px'
    log.scrollTop = log.scrollHeight
    await frame()
    await frame()
    note.style.height = '0'
    // Measuring lays the page out, which pulls the position up.
    log.getBoundingClientRect()
    note.style.height = '80px'
    await frame()
    await frame()
  })
  held.open()
  await expect(page.getByText('End', { exact: true })).toBeInViewport()
})
