import { readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { nodeEntry } from './fixtures/launch'
import { button, expect, goTo, test } from './support/chat'
import { box, filesOf, openServer, row, runCli, runTool, SMALL, withoutKeychain } from './support/servers'

const settings = { language: 'en' }
const fixture = (...args) => nodeEntry(resolve('e2e/fixtures/server.mjs'), ...args)

test('the example server and a server from the form work with no model set up', async ({ parley }) => {
  const { app, page } = await parley.launch({ settings, size: SMALL })
  await withoutKeychain(app)
  const files = filesOf(parley)
  const dialog = page.getByRole('dialog')
  await goTo(page, 'Servers')
  await button(page, 'Add the example server').click()
  await expect(page.getByText(/stdio · Protocol 2026-07-28/)).toBeVisible()
  expect(files.servers()).toEqual({ example: { command: 'parley:example' } })

  await test.step('its dialogs are answered while a tool runs by hand', async () => {
    await button(page, 'Run order_drink').click()
    await button(page, 'Run').click()
    await button(dialog, 'Submit').click()
    await expect(page.getByRole('region', { name: 'Result' })).toContainText('"drink":"tea"')
    await button(page, 'All tools').click()
    await expect(button(page, 'Run order_drink')).toBeFocused()
    await button(page, 'Run write_poem').click()
    await box(page, 'topic').fill('rain')
    await button(page, 'Run').click()
    await button(dialog, 'Answer myself').click()
    await box(dialog, 'Response').fill('It rains.')
    await button(dialog, 'Send to server').click()
    await expect(page.getByRole('region', { name: 'Result' })).toContainText('It rains.')
  })

  await test.step('the form names its faults, and splits a command line', async () => {
    await button(page, 'All servers').click()
    await button(page, 'Add a server').click()
    await box(dialog, 'Name').fill('example')
    await dialog.getByLabel('Kind').selectOption('remote')
    await box(dialog, 'Address').fill('localhost')
    await button(dialog, 'Add header').click()
    await box(dialog, 'Header 1 name').fill('X-Team')
    await box(dialog, 'Header 1 value').fill('研发')
    await button(dialog, 'Save').click()
    await expect(dialog.getByRole('alert')).toHaveText([/already a server/, /http:\/\//, /X-Team/])
    await page.keyboard.press('Escape')
    await expect(button(dialog, 'Keep editing')).toBeFocused()
    await page.keyboard.press('Escape')
    await page.keyboard.press('Escape')
    await page.keyboard.press('Enter')

    await box(dialog, 'Name').fill('mine')
    await dialog.getByLabel('Kind').selectOption('local')
    const { command, args } = fixture()
    await box(dialog, 'Command').fill(`ELECTRON_RUN_AS_NODE=1 "${command}" "${args[0]}" "two words"`)
    await button(dialog, 'Split into arguments').click()
    await expect(box(dialog, 'Argument 2')).toHaveValue('two words')
    await button(dialog, 'Add variable').click()
    await page.keyboard.type('API_KEY')
    await page.keyboard.press('Tab')
    await page.keyboard.type('form-secret-1')
    await dialog.getByText('More options').click()
    await box(dialog, 'Call limit (seconds)').fill('９０')
    await button(dialog, 'Save').click()
    await button(page, 'Save unencrypted').click()
    await expect(dialog).toHaveCount(0)
    expect(files.servers().mine).toEqual({
      command,
      args: [args[0], 'two words'],
      env: { ELECTRON_RUN_AS_NODE: '1', API_KEY: expect.stringMatching(/^\$\{secret:/) },
      callTimeout: 90,
    })
    expect(JSON.parse(await runTool(page, 'about'))).toMatchObject({
      args: ['two words'],
      env: { API_KEY: 'form-secret-1' },
    })
  })

  await test.step('a saved secret is replaced without being shown, and the old one is deleted', async () => {
    await button(page, 'Edit').click()
    await expect(dialog.getByRole('group', { name: 'Variable 2 value' })).toHaveText('SavedReplace')
    await button(dialog, 'Replace').click()
    await page.keyboard.type('form-secret-2\n')
    await expect.poll(files.secrets).toEqual(['form-secret-2'])
  })

  await test.step('tools are switched off, and a call is stopped', async () => {
    await page.getByRole('switch', { name: 'Offer echo to the model' }).click()
    await page.getByRole('switch', { name: 'Offer fail to the model' }).click()
    await expect.poll(() => files.servers().mine.disabledTools).toEqual(['echo', 'fail'])
    await button(page, 'Run hang').click()
    await button(page, 'Run').click()
    await page.getByRole('tab', { name: 'Log' }).click()
    await page.getByRole('tab', { name: 'Tools' }).click()
    await button(page, 'Stop').click()
    await expect(page.getByRole('region', { name: 'Result' })).toContainText('Stopped')
  })

  await test.step('an export has no secret', async () => {
    const filePath = join(parley.home, 'export.json')
    await app.evaluate(({ dialog: system }, chosen) => void (system.showSaveDialog = async () => chosen), {
      filePath,
    })
    await button(page, 'Export').click()
    await button(page, 'Copy as JSON').click()
    await expect(page.getByText('Copied, with placeholders')).toBeVisible()
    const copied = JSON.parse(await app.evaluate(({ clipboard }) => clipboard.readText())).mcpServers
    expect(copied).toEqual({
      mine: expect.objectContaining({ env: { ELECTRON_RUN_AS_NODE: '1', API_KEY: '<YOUR_API_KEY>' } }),
    })
    await button(page, 'All servers').click()
    await button(page, 'Export all').click()
    await button(page, 'Save to a file…').click()
    await expect(page.getByText(`Saved to ${filePath}`)).toBeVisible()
    expect(JSON.parse(readFileSync(filePath, 'utf8')).mcpServers).toEqual({
      example: { command: 'parley:example' },
      ...copied,
    })
  })

  await test.step('a removal is undone to the letter, and only a final one deletes the secret', async () => {
    const before = files.text()
    await openServer(page, 'mine')
    await button(page, 'Remove').click()
    await expect(page.getByText('Removed “mine”.')).toBeVisible()
    await page.reload()
    await button(page, 'Undo').click()
    await expect(row(page, 'mine')).toContainText('Running')
    expect(files.text()).toBe(before)
    await page.getByRole('switch', { name: 'Enable mine' }).click()
    await expect(row(page, 'mine')).toContainText('Off')
    await openServer(page, 'mine')
    await button(page, 'Remove').click()
    await button(page, 'Dismiss').click()
    await expect.poll(files.secrets).toEqual([])
  })
})

test('outside edits apply live, and neither a conflict nor a broken file loses any text', async ({
  parley,
}) => {
  const textWith = (word) =>
    `{\r\n  // Keep me\r\n  "mcpServers": {\r\n    "steady": ${JSON.stringify(fixture())},\r\n    "changing": ${JSON.stringify(fixture(word))}\r\n  }\r\n}\r\n`
  const { page } = await parley.launch({ settings, mcp: textWith('first'), size: SMALL })
  const files = filesOf(parley)
  const dialog = page.getByRole('dialog')
  const editor = box(dialog, 'mcp.json')
  async function about(name) {
    await openServer(page, name)
    return JSON.parse(await runTool(page, 'about'))
  }

  const steady = await about('steady')
  writeFileSync(files.path, textWith('second'))
  await goTo(page, 'Servers')
  await expect(row(page, 'changing')).toContainText('second')
  const changed = await about('changing')
  expect(changed.args).toEqual(['second'])
  await button(page, 'Restart').click()
  expect((await about('changing')).pid).not.toBe(changed.pid)

  await test.step('in the form', async () => {
    await button(page, 'Edit').click()
    await box(dialog, 'Argument 2').fill('typed')
    writeFileSync(files.path, textWith('third'))
    await expect(dialog).toContainText(/changed elsewhere.*third/)
    await expect(button(dialog, 'Save')).toBeDisabled()
    await expect(box(dialog, 'Argument 2')).toHaveValue('typed')
    await button(dialog, 'Keep my version').click()
    await button(dialog, 'Save').click()
    await expect.poll(files.text).toBe(textWith('typed'))
  })

  await test.step('in the JSON editor', async () => {
    await goTo(page, 'Servers')
    await button(page, 'Edit mcp.json').click()
    await expect(editor).toBeFocused()
    await page.keyboard.insertText('// Mine\n')
    writeFileSync(files.path, textWith('fourth'))
    await expect(dialog.getByRole('alert')).toContainText('changed elsewhere')
    await expect(button(dialog, 'Save')).toBeDisabled()
    await expect(editor).toContainText('// Mine')
    await button(dialog, 'Load the file’s version').click()
    await expect(editor).toContainText('fourth')
    await button(dialog, 'Cancel').click()
  })

  await test.step('a broken file', async () => {
    const broken = textWith('fifth').replace(/}\r\n$/, '')
    writeFileSync(files.path, broken)
    await expect(page.getByRole('alert')).toContainText(/line \d/i)
    await page.getByRole('switch', { name: 'Enable steady' }).click()
    await expect(page.getByRole('status').getByRole('alert')).toContainText(/line \d/i)
    await button(page.getByRole('status'), 'Close').click()
    await button(page.getByRole('alert'), 'Edit mcp.json').click()
    await expect(dialog.getByRole('status')).toContainText(/line \d/i)
    await expect(dialog.locator('.cm-lint-marker-error')).toBeVisible()
    await page.keyboard.press('ControlOrMeta+End')
    await page.keyboard.insertText(' ')
    await button(dialog, 'Save').click()
    await expect(dialog.getByRole('alert')).toContainText(/line \d/i)
    expect(readFileSync(files.path)).toEqual(Buffer.from(broken))
    await editor.press('Backspace')
    await page.keyboard.insertText('}\n')
    await button(dialog, 'Save').click()
    await expect.poll(files.text).toBe(textWith('fifth'))
  })

  expect((await about('steady')).pid).toBe(steady.pid)
})

test('a failure is diagnosed as on the command line, and floods and long lists stay usable', async ({
  parley,
}) => {
  const point = {
    type: 'object',
    properties: { x: { type: 'number' }, next: { $ref: '#/$defs/point' } },
    required: ['x'],
  }
  const plot = {
    name: 'plot',
    inputSchema: {
      type: 'object',
      $defs: { point },
      properties: {
        points: { type: 'array', description: 'Joined in order', items: { $ref: '#/$defs/point' } },
        colour: { enum: ['red', 'blue'], default: 'red' },
        width: { anyOf: [{ type: 'integer' }, { type: 'string' }] },
        extra: { type: 'object' },
      },
    },
  }
  const many = join(parley.home, 'many.mjs')
  writeFileSync(
    many,
    `const tools = Array.from({ length: 2000 }, (_, index) => ({ name: 'tool_' + index, inputSchema: { type: 'object' } }))
     process.argv[2] = JSON.stringify({ pages: { '': { tools: [{ name: 'odd' }, ${JSON.stringify(plot)}, ...tools] } } })
     await import(${JSON.stringify(pathToFileURL(resolve('e2e/fixtures/raw-server.mjs')))})`,
  )
  const flood = `let n = 0; setInterval(() => console.error(Array.from({ length: 200 }, () => 'line ' + ++n).join('\\n')), 20)`
  const crash = nodeEntry('-e', `console.error('No luck with ' + process.env.API_TOKEN); process.exit(7)`)
  const mcp = {
    crash: { ...crash, env: { ...crash.env, API_TOKEN: 'plain-secret-1' }, cwd: parley.home },
    many: nodeEntry(many),
    flood: { ...nodeEntry('-e', flood), disabled: true },
    wrong: { command: 'one', url: 'http://127.0.0.1/two' },
  }
  const { app, page } = await parley.launch({ settings, mcp, size: SMALL })
  await withoutKeychain(app)
  const files = filesOf(parley)
  await goTo(page, 'Servers')
  await expect(row(page, 'crash')).toContainText('Failed')
  await expect(row(page, 'wrong')).toContainText(/line \d+/i)

  await test.step('the doctor', async () => {
    const { output, code } = await runCli(['doctor', 'crash'], { PARLEY_HOME: parley.home })
    const { cause, fix, command } = output.servers.crash
    expect(code).toBe(1)
    await openServer(page, 'crash')
    await button(page, 'Move to the keychain').click()
    await button(page, 'Save unencrypted').click()
    await expect.poll(files.text).not.toContain('plain-secret-1')
    expect(files.secrets()).toEqual(['plain-secret-1'])
    await button(page, 'Retry').click()
    const doctor = page.getByRole('alert')
    await expect(doctor).toContainText(cause)
    await expect(doctor).toContainText(fix)
    await expect(doctor.getByRole('definition')).toHaveText([
      command,
      parley.home,
      '7',
      /^No luck with (?!plain)/,
    ])
  })

  await test.step('Parley’s own lines in the log follow the language', async () => {
    const speak = (language) =>
      page.evaluate((patch) => window.parley.invoke('settings.update', patch), { language })
    await page.getByRole('tab', { name: 'Log' }).click()
    await speak('zh-CN')
    await expect(page.getByRole('group', { name: '日志' })).toContainText(/正在连接.*服务器在启动时退出/)
    await speak('en')
    await expect(page.getByRole('group', { name: 'Log' })).toContainText('Connecting (stdio')
  })

  await test.step('a start that floods its log is read and given up', async () => {
    await openServer(page, 'flood')
    await page.getByRole('switch', { name: 'Enable flood' }).click()
    const log = page.getByRole('group', { name: 'Log' })
    await expect(log).toContainText(/line \d{5}/)
    await log.hover()
    await page.mouse.wheel(0, -400)
    await button(page, 'Jump to latest').click()
    await button(page, 'Abort start').click()
    await expect(page.getByRole('alert')).toContainText('You cancelled the start.')
  })

  await test.step('two thousand tools', async () => {
    await openServer(page, 'many')
    await expect(page.getByText('1–50 of 2002')).toBeVisible()
    await expect(row(page, 'odd')).toContainText(/Malformed.*inputSchema/)
    await page.getByRole('searchbox').fill('TOOL_199')
    await expect(page.getByRole('listitem')).toHaveCount(11)
    await button(page, 'All off').click()
    await expect.poll(() => files.servers().many.disabledTools).toHaveLength(11)
  })

  await test.step('a form for a nested schema', async () => {
    await page.getByRole('searchbox').fill('plot')
    await button(page, 'Run plot').click()
    await button(page, 'Add item').click()
    await box(page, 'x').fill('many')
    await button(page, 'Run').click()
    await expect(page.getByRole('alert')).toContainText('Enter a number')
    await box(page, 'x').fill('１，２３４。５')
    await button(page, 'Fill in').click()
    await box(page, 'x').last().fill('2')
    await page.getByLabel('colour').selectOption('blue')
    await page.getByLabel('Type of width').selectOption('Whole number')
    await box(page, 'width').fill('3')
    await box(page, 'extra').fill('{"any": [1]}')
    await page.getByRole('switch', { name: 'Edit as JSON' }).click()
    expect(JSON.parse(await box(page, 'Arguments as JSON').inputValue())).toEqual({
      points: [{ x: 1234.5, next: { x: 2 } }],
      colour: 'blue',
      width: 3,
      extra: { any: [1] },
    })
    await box(page, 'Arguments as JSON').fill('{"width": "wide"}')
    await page.getByRole('switch', { name: 'Edit as JSON' }).click()
    await expect(box(page, 'width')).toHaveValue('wide')
  })
})
