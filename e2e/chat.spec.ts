import { readFileSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { nodeEntry } from './fixtures/launch'
import {
  button,
  cards,
  composer,
  expect,
  goTo,
  say,
  settingsFor,
  test,
  throughChat,
  toolResults,
  untilIdle,
} from './support/chat'
import { gate } from './support/gate'
import { isAlive } from './support/processes'

const lines = (count, word) => Array.from({ length: count }, (_, at) => `${word} ${at}\n\n`).join('')

test('streaming: input methods, following, reload, Stop and a restart', async ({ parley, model }) => {
  let { page } = await parley.launch({ settings: settingsFor(model), size: { width: 900, height: 600 } })
  const log = () => page.getByRole('log')
  await expect(composer(page)).toBeFocused()

  await test.step('Enter in a composition picks a word and sends nothing', async () => {
    const devtools = await page.context().newCDPSession(page)
    await devtools.send('Input.imeSetComposition', { text: 'nihao', selectionStart: 5, selectionEnd: 5 })
    await devtools.send('Input.dispatchKeyEvent', {
      type: 'rawKeyDown',
      key: 'Enter',
      windowsVirtualKeyCode: 13,
    })
    await devtools.send('Input.insertText', { text: '你好' })
    await devtools.send('Input.dispatchKeyEvent', {
      type: 'rawKeyDown',
      key: 'Enter',
      windowsVirtualKeyCode: 229,
    })
    await page.keyboard.press('Shift+Enter')
    await page.keyboard.type('there')
    await expect(composer(page)).toHaveValue('你好\nthere')
    await expect(log()).toBeHidden()
  })

  const gates = [gate(), gate(), gate()]
  async function* answer() {
    for (const [index, word] of ['first', 'second', 'third'].entries()) {
      yield lines(40, word)
      await gates[index].opened
    }
  }
  model.reply({ text: answer() })
  await page.keyboard.press('Enter')
  await expect(page.getByText('first 39')).toBeInViewport()
  expect(model.requests.map(({ messages }) => messages)).toEqual([[{ role: 'user', content: '你好\nthere' }]])

  await test.step('the view stays where the person scrolled to', async () => {
    await log().hover()
    await page.mouse.wheel(0, -5000)
    await expect(page.getByText('first 0')).toBeInViewport()
    gates[0].open()
    await expect(page.getByText('second 39')).toBeAttached()
    await expect(page.getByText('first 0')).toBeInViewport()
    await button(page, 'Go to the latest').click()
    await expect(page.getByText('second 39')).toBeInViewport()
  })

  await test.step('a reload loses neither the stream nor the draft', async () => {
    await composer(page).fill('next question')
    await page.reload()
    gates[1].open()
    await expect(page.getByText('third 39')).toBeInViewport()
    await expect(page.getByText('second 39')).toHaveCount(1)
    await expect(composer(page)).toHaveValue('next question')
  })

  await button(page, 'Stop').click()
  await expect(log()).toContainText('Stopped.')
  await expect.poll(() => model.exchanges[0].aborted).toBe(true)

  await button(page, 'New chat').click()
  model.reply({ text: 'Other answer' })
  await say(page, 'Other chat')
  await expect(log()).toContainText('Other answer')
  await button(page, '你好 there').click()
  await expect(log()).toContainText('third 39')

  ;({ page } = await parley.restart())
  await expect(page.getByText('third 39')).toBeInViewport()
  await expect(composer(page)).toBeFocused()
  await expect(composer(page)).toHaveValue('next question')

  await test.step('language and theme change at once', async () => {
    await goTo(page, 'Settings')
    await page.getByLabel('Theme').selectOption('dark')
    await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(27, 28, 32)')
    await page.getByLabel('Language').selectOption('zh-CN')
    await expect(button(page, '新对话')).toBeVisible()
  })
})

test('every call gets a result, under its own server and name', async ({ parley, model, fixtureServer }) => {
  const [first, second] = [await fixtureServer(), await fixtureServer({ era: 'modern' })]
  const { page } = await parley.launch({
    settings: settingsFor(model, { maxSteps: 3 }),
    mcp: { first: { ...first.entry, callTimeout: 2 }, 天气: second.entry },
  })
  await expect(button(page, /^Tools: 2\d$/)).toBeVisible()
  const chinese = (tool) => (body) =>
    body.tools.find(({ function: { description } }) => description.startsWith(`[天气: ${tool}]`)).function
      .name

  await test.step('parallel calls, each ending differently', async () => {
    model.reply(
      (body) => ({
        calls: [
          { name: 'first__echo', arguments: { text: 'one' } },
          { name: chinese('echo')(body), arguments: { text: '二' } },
          { name: chinese('tapir.github/get_user_info')(body), arguments: { username: 'li' } },
          { name: 'first__fail' },
          { name: 'first__hang' },
          { name: 'first__echo', arguments: { text: 5 } },
          { name: 'first__echo', arguments: '{"text": "cut' },
          { name: 'mcp__made__up' },
          { name: 'first__about' },
        ],
      }),
      { text: 'Noted.' },
    )
    await say(page, 'Do it all')
    await button(cards(page, 'first: about'), 'Deny').click()
    await expect(page.getByText('5 calls are waiting')).toBeVisible()
    expect([first.received(), second.received()]).toEqual([[], []])
    await button(page, 'Allow all').click()
    await expect(page.getByRole('log')).toContainText('Noted.')

    expect(toolResults(model.requests[1])).toEqual([
      'one',
      '二',
      '{"login":"li","followers":42}',
      expect.stringContaining('The tool failed on purpose'),
      expect.stringContaining('2 seconds'),
      expect.stringMatching(/schema.*\/text.*string/s),
      expect.stringContaining('not a JSON object'),
      expect.stringContaining('not offered'),
      expect.stringContaining('denied'),
    ])
    expect(
      first
        .received()
        .map(({ name }) => name)
        .sort(),
    ).toEqual(['echo', 'fail', 'hang'])
    await expect(cards(page, '天气: tapir.github/get_user_info')).toContainText(/\d+ ms|\d s/)
    await expect(page.getByRole('log')).not.toContainText('__')
  })

  await test.step('the step limit pauses, and Continue goes on', async () => {
    const echo = { calls: [{ name: 'first__echo', arguments: { text: 'again' } }] }
    model.reply(echo, echo, echo, { text: 'Enough.' })
    await say(page, 'Loop')
    await button(page, 'Allow for this chat').click()
    await expect(page.getByText('Paused at the limit of 3 steps.')).toBeVisible()
    expect(model.requests).toHaveLength(5)
    await button(page, 'Continue').click()
    await expect(page.getByRole('log')).toContainText('Enough.')
    expect(toolResults(model.requests[5])).toHaveLength(12)
  })

  await test.step('Stop cancels the running call and withdraws the waiting one', async () => {
    model.reply({ calls: [{ name: 'first__slow', arguments: { ms: 600_000 } }, { name: 'first__die' }] })
    await say(page, 'Take long')
    await button(cards(page, 'first: slow'), 'Allow once').click()
    await expect(page.getByRole('progressbar', { name: 'Progress' })).toBeVisible()
    await button(page, 'Stop').click()
    await expect.poll(() => first.received().at(-1)).toEqual({ cancelled: 'slow' })
    await untilIdle(page)
    await expect(button(page, 'Allow once')).toBeHidden()
  })

  await test.step('a server that dies in mid-call is named as the cause', async () => {
    expect(await throughChat(page, model, { name: 'first__die' })).toMatch(/3.*Dying on purpose/s)
    await expect(cards(page, 'first: die').last().getByRole('alert')).toContainText('Dying on purpose')
    expect(toolResults(model.requests.at(-1)).slice(12, 14)).toEqual([
      expect.stringContaining('stopped this call while it ran'),
      expect.stringContaining('stopped before it ran'),
    ])
  })

  await test.step('a server switched off in this chat is not offered', async () => {
    await button(page, /^Tools: /).click()
    await page.getByRole('switch', { name: 'Use first in this chat' }).click()
    model.reply({ text: 'Fewer.' })
    await say(page, 'And now?')
    await expect(page.getByRole('log')).toContainText('Fewer.')
    expect(JSON.stringify(model.requests.at(-1).tools)).not.toContain('first__')
  })
  expect(model.exchanges.filter(({ refusal }) => refusal)).toEqual([])
})

test('a message waits, visibly, for a server that is still starting', async ({
  parley,
  model,
  fixtureServer,
}) => {
  const { entry } = await fixtureServer()
  const go = resolve(parley.home, 'go')
  const waitForFile = `import { existsSync } from 'node:fs'; while (!existsSync(${JSON.stringify(go)})) await new Promise((done) => setTimeout(done, 20))`
  const { page } = await parley.launch({
    settings: settingsFor(model),
    mcp: {
      late: nodeEntry('--import', `data:text/javascript,${encodeURIComponent(waitForFile)}`, ...entry.args),
      broken: { command: 'no-such-program' },
    },
  })
  model.reply({ text: 'Without.' }, { text: 'With.' })
  await say(page, 'Now')
  await button(page, 'Don’t wait').click()
  await expect(page.getByRole('log')).toContainText(/Sent without the tools of .*late.*Without\./s)
  expect(model.requests[0].tools).toBeUndefined()

  await say(page, 'Later')
  await expect(page.getByRole('status')).toContainText('Waiting for late to connect')
  expect(model.requests).toHaveLength(1)
  writeFileSync(go, '')
  await expect(page.getByRole('log')).toContainText('With.')
  expect(JSON.stringify(model.requests[1].tools)).toContain('late__echo')
})

test('after a crash the partial answer is there, and a call that ran is not run again', async ({
  parley,
  model,
  fixtureServer,
}) => {
  const server = await fixtureServer()
  const crashing = await parley.launch({ settings: settingsFor(model), mcp: { fixture: server.entry } })
  let { page } = crashing
  await expect(button(page, /^Tools: [1-9]/)).toBeVisible()
  model.reply({ calls: [{ name: /hang/ }] })
  await say(page, 'Hang')
  await button(page, 'Allow once').click()
  await expect.poll(server.received).toHaveLength(1)

  await button(page, 'New chat').click()
  await expect(page.getByRole('log')).toBeHidden()
  model.reply({ text: 'Half an answer', hold: gate().opened })
  await say(page, 'Stream')
  const saved = () =>
    ['parley.db', 'parley.db-wal'].some((file) =>
      readFileSync(resolve(parley.home, file)).includes('Half an answer'),
    )
  await expect.poll(saved).toBe(true)
  const closed = crashing.app.waitForEvent('close')
  process.kill(await crashing.app.evaluate(() => process.pid), 'SIGKILL')
  await closed

  ;({ page } = await parley.restart())
  await expect(page.getByRole('log')).toContainText(/Half an answer.*closed before this answer was finished/s)
  await button(page, 'Hang').click()
  await expect(cards(page, 'hang')).toContainText('Outcome unknown')
  model.reply({ text: 'Carrying on.' })
  await say(page, 'Well?')
  await expect(page.getByRole('log')).toContainText('Carrying on.')
  expect(toolResults(model.requests.at(-1))).toEqual([expect.stringContaining('unknown')])
  expect(server.received()).toHaveLength(1)
})

test('quitting leaves no child or grandchild', async ({ parley }) => {
  const file = resolve(parley.home, 'pids.json')
  const stubborn = nodeEntry(resolve('e2e/fixtures/raw-server.mjs'), JSON.stringify({ stubborn: file }))
  const { page } = await parley.launch({ settings: { language: 'en' }, mcp: { stubborn } })
  await expect(button(page, /^Tools: [1-9]/)).toBeVisible()
  const alive = () => JSON.parse(readFileSync(file, 'utf8')).filter(isAlive)
  expect(alive()).toHaveLength(3)
  await parley.quit()
  await expect.poll(alive).toEqual([])
})
