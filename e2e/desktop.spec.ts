import { button, composer, expect, say, settingsFor, test, untilIdle } from './support/chat'
import { launchAgain } from './support/second-launch'

const marked = (page) => page.evaluate(() => [...(CSS.highlights.get('found') ?? [])].map(String))

const filler = Array.from({ length: 60 }, (_, at) => `Paragraph ${at}.\n\n`).join('')

test('search and the palette, by keyboard alone', async ({ parley, model, fixtureServer }) => {
  const server = await fixtureServer()
  const { page } = await parley.launch({
    settings: settingsFor(model),
    mcp: { fixture: server.entry },
    size: { width: 900, height: 600 },
  })
  const { keyboard } = page
  const heading = page.getByRole('heading', { level: 1 })
  const options = page.getByRole('listbox', { name: 'Results' }).getByRole('option')

  async function chat(question, text) {
    model.reply({ text })
    await expect(composer(page)).toBeFocused()
    await keyboard.type(question)
    await keyboard.press('Enter')
    await expect(page.getByRole('log')).toContainText(text.slice(-8))
    await untilIdle(page)
  }
  async function find(shortcut, query) {
    await keyboard.press(`ControlOrMeta+${shortcut}`)
    await expect(page.getByRole('dialog').getByRole('combobox')).toBeFocused()
    await keyboard.insertText(query)
    await expect(page.locator('[role=listbox]')).toHaveAttribute('aria-busy', 'false')
  }

  await chat('First', `${filler}明天的天气不错，适合写 C++。\n\n${filler}The end.`)
  await expect(page.locator('[aria-live=polite]').getByLabel(/^Answer finished\. Paragraph 0/)).toBeAttached()
  await keyboard.press('ControlOrMeta+n')
  await expect(heading).toHaveText('New chat')
  await chat('Second', '今天天气很热')

  await test.step('a two-character word, across chats, leads to its place in a long answer', async () => {
    await find('Shift+f', '天气')
    await expect(options).toHaveText([/今天天气很热.*Second/, /明天的天气不错.*First/])
    await keyboard.press('ArrowDown')
    await keyboard.press('Enter')
    await expect(page.getByRole('log').getByText('明天的天气不错')).toBeInViewport()
    await expect.poll(() => marked(page)).toEqual(['天气'])
  })

  await test.step('within one chat, and with punctuation', async () => {
    await find('f', '天气')
    await expect(options).toHaveCount(1)
    await keyboard.insertText(' c++。')
    await expect(options).toHaveText([/适合写 C\+\+/])
    await keyboard.insertText(' absent')
    await expect(page.getByText('Nothing matches')).toBeVisible()
    await keyboard.press('Escape')
  })

  await test.step('a match on another branch brings that branch back', async () => {
    const log = page.getByRole('log')
    model.reply({ reasoning: 'Mulling it over', text: 'A shorter answer.' })
    await button(page, 'Go to the latest').click()
    await expect(log.getByText('The end.')).toBeInViewport()
    await button(log, 'Regenerate').press('Enter')
    await expect(log).toContainText('A shorter answer.')
    await untilIdle(page)
    await expect(log).not.toContainText(/明天|Mulling/)
    await button(log, 'Reasoning').click()
    await expect(log).toContainText('Mulling it over')
    await find('f', '明天')
    await keyboard.press('Enter')
    await expect(log.getByText('明天的天气不错')).toBeInViewport()
    await expect(log).not.toContainText('A shorter answer.')
  })

  await test.step('commands, in either language', async () => {
    await find('k', '深色')
    await keyboard.press('Enter')
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark')
    await find('k', 'audit')
    await keyboard.press('Enter')
    await expect(heading).toHaveText('Audit')
    await keyboard.press('Control+Tab')
    await expect(heading).toHaveText('Second')
  })

  await test.step('an approval is announced, reached and given', async () => {
    model.reply({ calls: [{ name: 'fixture__echo', arguments: { text: 'hi' } }] }, { text: 'Echoed.' })
    await expect(button(page, /^Tools: [1-9]/)).toBeVisible()
    await say(page, 'Use a tool')
    await expect(
      page.locator('[aria-live=polite]').getByLabel('A tool of fixture needs your approval.'),
    ).toBeAttached()
    await keyboard.press('ControlOrMeta+,')
    await expect(heading).toHaveText('Settings')
    await keyboard.press('ControlOrMeta+j')
    await expect(page.locator('[data-waiting]')).toBeFocused()
    await expect(button(page, 'Allow once')).toBeEnabled()
    await keyboard.press('Tab')
    await expect(button(page, 'Allow once')).toBeFocused()
    await keyboard.press('Enter')
    await expect(page.getByRole('log')).toContainText('Echoed.')
    await expect(composer(page)).toBeFocused()
  })
})

test('menus, the tray, one instance, and the remembered window and zoom', async ({ parley }) => {
  let { app, page } = await parley.launch({ settings: { language: 'zh-CN', tray: true } })
  const place = { x: 40, y: 50, width: 820, height: 560 }
  const inWindow = (method, ...args) =>
    app.evaluate(
      ({ BrowserWindow }, [name, given]) => BrowserWindow.getAllWindows()[0][name](...given),
      [method, args],
    )
  await expect(composer(page)).toBeVisible()

  await test.step('the menus are in the chosen language, and their commands reach the page', async () => {
    const titles = await app.evaluate(({ Menu }) => Menu.getApplicationMenu().items.map(({ label }) => label))
    expect(titles).toEqual(expect.arrayContaining(['文件', '编辑', '视图', '对话']))
    await app.evaluate(({ Menu }) => {
      Menu.prototype.popup = function () {
        globalThis.offered = this.items.map(({ label }) => label)
      }
    })
    await composer(page).click({ button: 'right' })
    await expect.poll(() => app.evaluate(() => globalThis.offered)).toContain('粘贴')
    await app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('settings').click())
    await expect(page.getByRole('switch', { name: '在系统托盘中显示' })).toBeChecked()
  })

  await test.step('with the tray on, closing hides the window, and a second launch brings it back', async () => {
    await inWindow('close')
    await expect.poll(() => inWindow('isVisible')).toBe(false)
    expect(await launchAgain(app)).toBe(0)
    await expect.poll(() => inWindow('isVisible')).toBe(true)
  })

  await inWindow('setBounds', place)
  await expect.poll(() => inWindow('getBounds')).toEqual(place)
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.setZoomLevel(1))
  ;({ app, page } = await parley.restart())
  await expect(composer(page)).toBeVisible()
  expect(await inWindow('getBounds')).toEqual(place)
  expect(
    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.getZoomLevel()),
  ).toBe(1)
})
