import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { PNG } from './fixtures/catalog.mjs'
import { startEverything } from './fixtures/launch'
import {
  button,
  cards,
  composer,
  ERAS,
  expect,
  goTo,
  say,
  settingsFor,
  test,
  throughChat,
  toolResults,
  untilIdle,
} from './support/chat'

async function withCatalog(fixtureServer, era) {
  const { entry, received } = await fixtureServer({ era })
  entry.args.push('--catalog')
  return { entry, received: (what) => received().filter(({ method, name }) => (method ?? name) === what) }
}

const option = (page, name) => page.getByRole('option', { name })
const tab = (page, name) => page.getByRole('tab', { name })
const untilTools = (page) =>
  expect(page.getByRole('button', { name: /^Tools: [1-9]/ })).toBeVisible({ timeout: 60_000 })

async function openServer(page, name) {
  await goTo(page, 'Servers')
  await page.getByRole('listitem', { name }).getByRole('button').first().click()
}

async function answerName(page, name) {
  await page.getByRole('textbox', { name: 'Name' }).fill(name)
  await button(page, 'Submit').click()
}

for (const era of ERAS) {
  test(`${era}: resources, prompts and tasks from the composer and from the model`, async ({
    parley,
    model,
    fixtureServer,
  }) => {
    const { entry, received } = await withCatalog(fixtureServer, era)
    const { page } = await parley.launch({ settings: settingsFor(model), mcp: { notes: entry } })
    const { keyboard } = page
    const sent = []
    const answer = (text) => model.reply((body) => (sent.push(body), { text }))
    const until = (text) => expect(page.getByRole('article').last()).toContainText(text)
    await untilTools(page)

    await composer(page).pressSequentially('Compare @pl')
    await expect(option(page, /plan/)).toHaveAttribute('aria-selected', 'true')
    await composer(page).dispatchEvent('keydown', { key: 'Enter', isComposing: true })
    await expect(composer(page)).toHaveValue('Compare @pl')
    await keyboard.press('Enter')
    await expect(button(page, 'note://plan')).toBeVisible()
    await keyboard.type('with @wea')
    await expect(option(page, /weather/)).toBeVisible()
    await keyboard.press('Enter')
    await expect(page.getByRole('combobox', { name: 'city' })).toBeFocused()
    await keyboard.type('Ber')
    await expect(page.getByRole('listbox', { name: 'Suggestions' })).toHaveText('Berlin')
    for (const key of ['ArrowDown', 'Enter', 'Enter']) await keyboard.press(key)
    await expect(page.getByRole('region', { name: 'notes: weather' })).toContainText(
      'Sunny at weather://Berlin',
    )
    await expect(button(page, 'Attach to chat')).toBeFocused()
    await keyboard.press('Enter')
    await expect(composer(page)).toBeFocused()
    await keyboard.type('for lin@plan')
    answer('Compared.')
    await keyboard.press('Enter')
    await until('Compared.')
    expect(JSON.stringify(sent[0].messages.at(-1))).toMatch(
      /note:\/\/plan.*Ship on Friday.*Sunny at weather:\/\/Berlin.*Compare with for lin@plan/,
    )
    await expect(page.getByRole('log').getByRole('list', { name: 'Attachments' })).toHaveText(
      'note://planweather://Berlin',
    )

    // It is found inside "trip", which is no reason to take the Enter.
    await untilIdle(page)
    await composer(page).pressSequentially('/rip')
    await expect(option(page, /trip/)).toBeVisible()
    answer('Ripped.')
    await keyboard.press('Enter')
    await until('Ripped.')
    expect(JSON.stringify(sent[1].messages.at(-1).content)).toContain('/rip')

    await untilIdle(page)
    await composer(page).pressSequentially('/tr')
    await option(page, /trip/).click()
    await page.getByRole('combobox', { name: 'city' }).fill('杭州')
    await keyboard.press('Enter')
    await expect(page.getByRole('list', { name: 'Preview' })).toContainText('For how long?')
    await expect(page.getByRole('list', { name: 'Preview' }).locator('img')).toBeVisible()
    expect(sent).toHaveLength(2)
    answer('Planned.')
    await button(page, 'Send to chat').click()
    await until('Planned.')
    const [asked, replied, last] = sent[2].messages.slice(-3)
    expect([asked.role, replied.role, last.role]).toEqual(['user', 'assistant', 'user'])
    expect(replied.content).toBe('For how long?')
    for (const part of ['For some days', 'Ship on Friday', PNG]) expect(JSON.stringify(last)).toContain(part)

    await untilIdle(page)
    await composer(page).pressSequentially('/gr')
    await option(page, /greet/).click()
    await answerName(page, 'Wen')
    await expect(page.getByRole('list', { name: 'Preview' })).toContainText('Greet Wen')
    await expect(button(page, 'Send to chat')).toBeFocused()
    await keyboard.press('Escape')
    await expect(composer(page)).toBeFocused()

    const read = { name: 'read_resource', arguments: { uri: 'note://guarded' } }
    const reads = received('resources/read').length
    model.reply({ calls: [{ name: 'list_resources', arguments: {} }] }, { calls: [read] })
    answer('Read.')
    await say(page, 'Look around')
    await expect(cards(page, 'notes: resources/read')).toContainText('note://guarded')
    expect(received('resources/read')).toHaveLength(reads)
    await button(page, 'Allow once').click()
    await answerName(page, 'Lin')
    await until('Read.')
    const [listed, content] = toolResults(sent[3])
    expect(listed).toContain('"uriTemplate":"weather://{city}{?unit}"')
    expect(content).toContain('For Lin only')

    const brew = { name: 'notes__brew', arguments: { asks: true } }
    expect(await throughChat(page, model, brew, () => answerName(page, 'Mei'))).toBe('Brewed for Mei')
    model.reply({ calls: [{ ...brew, arguments: {} }] })
    await say(page, 'Once more')
    await button(page, 'Allow once').click()
    await expect(cards(page, 'notes: brew').last()).toContainText('Brewing')
    await button(page, 'Stop').click()
    await expect.poll(() => received('tasks/cancel')).toHaveLength(1)

    await test.step('@ and / offer only the servers of the chat’s assistant', async () => {
      const saveAssistant = (servers) =>
        page.evaluate((assistant) => window.parley.invoke('assistants.save', assistant), {
          id: 'poet',
          name: 'Poet',
          servers,
        })
      await saveAssistant([])
      await page.getByRole('combobox', { name: 'Assistant' }).selectOption('Poet')
      for (const [typed, found] of [
        ['@pl', /plan/],
        ['/tr', /trip/],
      ]) {
        await saveAssistant(['notes'])
        await composer(page).fill(typed)
        await expect(option(page, found)).toBeVisible()
        await saveAssistant([])
        await expect(option(page, found)).toBeHidden()
      }
    })

    await goTo(page, 'Audit')
    await expect(page.getByRole('main')).toContainText('resources/read')
  })
}

test('options give roots and let a server sleep, and consent covers the tool that really runs', async ({
  parley,
  model,
  fixtureServer,
}) => {
  const { entry, received } = await withCatalog(fixtureServer, 'modern')
  const first = await parley.launch({ settings: settingsFor(model), mcp: { notes: entry } })
  const folder = join(parley.home, '项目')
  mkdirSync(folder)
  await first.app.evaluate(({ dialog }, path) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] })
  }, folder)
  await untilTools(first.page)
  await openServer(first.page, 'notes')
  await expect(first.page.getByRole('main').locator('img')).toHaveAttribute(
    'src',
    `data:image/png;base64,${PNG}`,
  )
  await tab(first.page, 'Options').click()
  await button(first.page, 'Add a folder').click()
  await expect(first.page.getByRole('tabpanel')).toContainText(folder)
  await expect(first.page.getByRole('combobox', { name: 'Log level' })).toBeVisible({ timeout: 60_000 })
  await first.page.getByRole('switch', { name: 'Start on first use' }).click()
  await expect(first.page.getByRole('switch', { name: 'Start on first use' })).toBeChecked()
  expect(readFileSync(join(parley.home, 'mcp.json'), 'utf8')).not.toContain('项目')
  await parley.quit()

  // As if the server had been upgraded while Parley was closed.
  const cache = join(parley.home, 'tool-lists', readdirSync(join(parley.home, 'tool-lists'))[0])
  writeFileSync(cache, readFileSync(cache, 'utf8').replace('Asks for the roots', 'Asks nothing'))
  const { page } = await parley.restart()
  await openServer(page, 'notes')
  await expect(page.getByRole('main')).toContainText('Asleep')
  await button(page, 'New chat').first().click()
  let offered
  model.reply(
    (body) => ((offered = JSON.stringify(body)), { calls: [{ name: 'notes__roots', arguments: {} }] }),
    (body) => ({ text: toolResults(body)[0] }),
  )
  await say(page, 'Where may you work?')
  await expect(cards(page, 'notes: roots')).toContainText('Asks nothing')
  expect(offered).toContain('A server for tests.')
  await button(page, 'Allow once').click()
  await expect(cards(page, 'notes: roots')).toContainText('Asks for the roots', { timeout: 60_000 })
  expect(received('roots')).toEqual([])
  await button(page, 'Allow once').click()
  await expect(page.getByRole('article').last()).toContainText(pathToFileURL(folder).href)

  writeFileSync(
    join(parley.home, 'mcp.json'),
    JSON.stringify({ mcpServers: { notes: { ...entry, args: [...entry.args, 'other'] } } }),
  )
  await openServer(page, 'notes')
  await tab(page, 'Options').click()
  await expect(page.getByRole('tabpanel')).toContainText('not in force')
  await expect(page.getByRole('switch', { name: 'Start on first use' })).not.toBeChecked()
  await button(page, 'Use them for this server').click()
  await expect(button(page, `Remove ${folder}`)).toBeVisible()
})

test('server-everything: its instructions, a followed resource and a prompt, from its page', async ({
  parley,
  model,
}) => {
  const { entry } = await startEverything('stdio')
  const { page } = await parley.launch({ settings: settingsFor(model), mcp: { everything: entry } })
  await untilTools(page)
  await openServer(page, 'everything')
  await page.getByText('Instructions for the model').click()
  await expect(page.getByRole('main')).toContainText('Server Instructions')

  await tab(page, 'Resources').click()
  await page.getByRole('button', { name: /Dynamic Text Resource/ }).click()
  await page.getByRole('combobox', { name: 'resourceId' }).fill('7')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('tabpanel')).toContainText('Resource 7')
  await page.getByRole('switch', { name: 'Follow changes' }).click()
  await expect(page.getByRole('switch', { name: 'Follow changes' })).toBeChecked()
  const job = {
    callId: crypto.randomUUID(),
    server: 'everything',
    tool: 'toggle-subscriber-updates',
    arguments: '{}',
  }
  await page.evaluate((input) => window.parley.invoke('tools.run', input), job)
  await expect(page.getByRole('tabpanel')).toContainText('Changed ')

  await tab(page, 'Prompts').click()
  await page.getByRole('button', { name: /completable-prompt/ }).click()
  await option(page, 'Engineering').click()
  await page.getByRole('combobox', { name: 'name' }).focus()
  await option(page, 'Alice').click()
  await button(page, 'Preview').click()
  model.reply((body) => ({ text: `Heard ${JSON.stringify(body.messages.at(-1).content)}` }))
  await button(page, 'Send to chat').click()
  await expect(page.getByRole('article').last()).toContainText(/Heard .*Alice.*Engineering/)
})
