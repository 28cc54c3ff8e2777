import { manyTools } from './fixtures/many-tools'
import { button, cards, expect, say, settingsFor, test, toolResults, untilIdle } from './support/chat'

const meter = (page) => page.getByRole('button', { name: /^Context: / })

test('searching for a tool, reading on in its result, and compacting', async ({
  parley,
  model,
  fixtureServer,
}) => {
  const server = await fixtureServer()
  const local = {
    baseUrl: model.baseUrl,
    models: ['qwen3', 'other'],
    modelSettings: { qwen3: { contextSize: 8000 } },
  }
  let { page } = await parley.launch({
    settings: settingsFor(model, { providers: { local } }),
    mcp: { fixture: server.entry, jobs: manyTools(150, 'Runs one of many jobs') },
    size: { width: 900, height: 600 },
  })
  const log = () => page.getByRole('log')
  const lastTold = () => toolResults(model.requests.at(-1)).at(-1)

  await test.step('a found tool is approved and shown as itself', async () => {
    await expect(meter(page)).toContainText('Tool search')
    model.reply(
      { calls: [{ name: 'find_tools', arguments: { query: 'megabytes of text' } }] },
      {
        calls: [
          { name: 'call_tool', arguments: { server: 'fixture', tool: 'big', arguments: { megabytes: 1 } } },
        ],
      },
      () => ({ calls: [{ name: 'read_result', arguments: /\{"result.*\}/.exec(lastTold())[0] }] }),
      { text: 'It is all x.', usage: { input: 3995, output: 5 } },
    )
    await say(page, 'Fetch a lot of text')
    await expect(log()).toContainText('Tool search is on: 161 tools')
    await expect(cards(page, 'Find tools')).toContainText('megabytes of text')
    await expect(cards(page, 'fixture: big')).toContainText('"megabytes": 1')
    expect(server.received()).toEqual([])
    await button(page, 'Allow once').click()
    await untilIdle(page)
    expect(server.received()).toEqual([{ name: 'big', arguments: { megabytes: 1 } }])
    expect(lastTold()).toMatch(/^x+\n\[Characters 4000 to \d+ of 1048576/)
    await expect(cards(page, 'Read more of a result')).toBeVisible()
    await expect(log()).not.toContainText(/find_tools|call_tool|read_result/)
    await expect(meter(page)).toHaveAccessibleName('Context: 50%')
  })

  await test.step('a summary that was stopped can be tried again', async () => {
    model.reply({ text: 'Half', hold: new Promise(() => {}) }, { text: 'A megabyte of x was fetched.' })
    await meter(page).press('Enter')
    await button(page, 'Compact now').press('Enter')
    await expect.poll(() => model.requests.length).toBe(5)
    await expect(log()).toContainText('Compacting older turns')
    await button(page, 'Stop').click()
    await expect(log()).toContainText('Older turns not compacted')
    await button(page, 'Retry').click()
    await expect(button(page, 'Older turns compacted')).toBeVisible()
    await expect(meter(page)).toHaveAccessibleName(/^Context: ≈\d{1,2}%$/)
  })

  await test.step('after a restart it can be read, and stands for the older turns', async () => {
    ;({ page } = await parley.restart())
    await button(page, 'Older turns compacted').click()
    await expect(log()).toContainText('A megabyte of x was fetched.')
    model.reply({ text: 'Welcome.' })
    await say(page, 'Thanks')
    await expect(log()).toContainText('Welcome.')
    const sent = JSON.stringify(model.requests.at(-1).messages)
    expect(sent).toContain('A megabyte of x was fetched.')
    expect(sent).not.toContain('xxx')
  })

  await test.step('a size that is not known is not made up', async () => {
    await page.getByRole('combobox', { name: 'Model' }).selectOption('local/other')
    await expect(meter(page)).not.toContainText('%')
    await meter(page).click()
    await expect(page.getByText('context size is unknown')).toBeVisible()
  })
})
