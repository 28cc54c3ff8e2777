import { writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { packBundle } from './fixtures/bundles'
import { nodeEntry } from './fixtures/launch'
import { startRegistry } from './fixtures/registry'
import { button, cards, composer, expect, goTo, say, settingsFor, test, untilIdle } from './support/chat'
import { gate } from './support/gate'
import { inspectorOf } from './support/screens'
import { box, openServer, row, SMALL } from './support/servers'
import { chatGptExport, PNG, save, zipOf } from './support/transfer/samples'

const LONG_NAME = 'a-very-long-name-with-no-room-to-break_'.repeat(2) + '很长的名字'
const LONG_TEXT = `${'A long sentence that goes on. 这是一段很长的文字。'.repeat(4)}https://example.com/${'path'.repeat(40)}`

const MARKDOWN = `## Tea, **粗体。**and \`code\`

1. A [link](https://example.com), $5 and $10, and $e^{i\\pi}=-1$
   - [x] Done

| Tea | Origin | ${LONG_NAME} |
|---|---|--:|
| Longjing | 杭州 | 12.5 |

\`\`\`ts
const price: number = brew('${LONG_NAME}') // A comment
\`\`\`

> ${LONG_TEXT}`

const catalog = nodeEntry(resolve('e2e/fixtures/server.mjs'), '--catalog')
const crash = nodeEntry('-e', `console.error('No luck'); process.exit(7)`)
const withModels = (model) =>
  settingsFor(model, { providers: { local: { baseUrl: model.baseUrl, models: ['qwen3', LONG_NAME] } } })

async function launch(parley, options) {
  const running = await parley.launch({ size: SMALL, ...options })
  const { page } = running
  const dialog = page.getByRole('dialog')
  return {
    ...running,
    dialog,
    check: inspectorOf(running),
    text: (words) => page.getByText(words),
    tab: (name) => page.getByRole('tab', { name }).press('Enter'),
    /** Opens a dialog by keyboard, and expects Escape to hand the focus back. */
    async within(opener, during) {
      await opener.press('Enter')
      await during()
      await page.keyboard.press('Escape')
      await expect(dialog).toBeHidden()
      await expect.soft(opener).toBeFocused()
    },
  }
}

// Eight pictures of each screen take a while.
test.slow(Boolean(process.env.PARLEY_SCREENSHOTS))

test('the screens of a first run', async ({ parley }) => {
  const { app, page, dialog, check, text, tab, within } = await launch(parley, {
    settings: { language: 'en' },
  })
  await check('first-run', text('Connect a model'))
  for (const [name, landmark] of [
    ['Assistants', text('No assistants yet')],
    ['Models', page.getByRole('heading', { name: 'Models' })],
    ['Permissions', text('Tools that run without asking')],
    ['Audit', text('Nothing recorded yet')],
    ['Servers', text('Give the model tools')],
  ]) {
    await goTo(page, name)
    await check(`${name.toLowerCase()}-empty`, landmark)
  }

  await button(page, 'Browse').first().press('Enter')
  await check('browse-built-in', text('Web fetch'))
  await within(button(page, 'Set up…').first(), () => check('browse-set-up', dialog))
  await tab('Registry')
  const registry = await startRegistry()
  const packages = [
    { registryType: 'npm', identifier: '@example/notes', version: '1.0.0', transport: { type: 'stdio' } },
  ]
  registry.publish({ name: 'test.example/notes', title: 'Notes', packages })
  registry.publish(
    { name: `test.example/notes-${LONG_NAME}`, description: LONG_TEXT, packages },
    'deprecated',
  )
  await text(/^Registry: /).press('Enter')
  await box(page, 'Registry address').fill(registry.address)
  await expect(text(`Registry: ${new URL(registry.address).host}`)).toBeVisible()
  await page.getByRole('searchbox').fill('notes')
  await page.keyboard.press('Enter')
  await check('browse-registry', text('Deprecated'))
  await registry.close()
  await tab('Bundles')
  await check('browse-bundles', text('Choose a bundle…'))
  const bundle = { name: 'notes.mcpb', mimeType: 'application/zip', buffer: await packBundle() }
  await page.locator('input[type=file]').setInputFiles(bundle)
  await check('browse-install', text('This bundle is unsigned.'))
  await page.keyboard.press('Escape')

  await goTo(page, 'Settings')
  await check('settings', text('Appearance'))
  await within(button(page, 'Backup settings…'), async () => {
    await dialog.getByLabel('Back up to').selectOption('webdav')
    await dialog.getByLabel('Include API keys').check()
    await check('settings-backup', dialog)
  })
  await check('settings-data', text('Backups'))
  const path = save(join(parley.home, 'chatgpt.zip'), zipOf({ 'conversations.json': chatGptExport() }))
  await app.evaluate(
    (electron, file) => void (electron.dialog.showOpenDialog = async () => ({ filePaths: [file] })),
    path,
  )
  await within(button(page, 'Import or restore a file…'), () =>
    check('settings-import', text('Left out').last()),
  )
  await button(page, 'Third-party notices').focus()
  await check('settings-about', text('cannot check for updates'))
})

test('the note of a repaired database', async ({ parley, model }) => {
  writeFileSync(join(parley.home, 'parley.db'), 'No longer a database. '.repeat(1000))
  const { page, check } = await launch(parley, { settings: withModels(model) })
  await check('repaired', button(page, 'Restore from a file…'))
})

test('the screens of a chat', async ({ parley, model }) => {
  const mcp = { fixture: catalog, board: nodeEntry(resolve('e2e/fixtures/app-server.mjs'), '{}') }
  const { page, dialog, check, text, tab, within } = await launch(parley, {
    settings: withModels(model),
    mcp,
  })
  const newChat = async () => {
    await button(page, 'New chat').first().press('Enter')
    await expect(page.getByRole('log')).toBeHidden()
  }
  const use = (name, input) => ({ name: `fixture__${name}`, arguments: input })
  async function press(name) {
    await expect(button(page, name).first()).toBeEnabled()
    await button(page, name).first().press('Enter')
  }
  async function ask(call) {
    model.reply({ calls: [call] }, { text: 'Finished.' })
    await say(page, 'Go on')
    await press('Allow once')
  }
  await check('chat-empty', button(page, /^Tools: \d\d/))

  const held = gate()
  model.reply({ reasoning: LONG_TEXT, text: 'Here it comes', hold: held.opened, after: `\n\n${MARKDOWN}` })
  await say(page, LONG_TEXT)
  await check('chat-streaming', text('Here it comes'))
  held.open()
  await untilIdle(page)
  await check('chat-markdown', page.locator('.katex'))
  model.reply({ status: 401, body: { error: { message: LONG_TEXT } } })
  await press('Regenerate')
  await check('chat-failed-branch', button(page, 'Retry'))
  await within(button(page, 'Search and commands'), async () => {
    await dialog.getByRole('combobox').fill('se')
    await check('palette', dialog.getByRole('group', { name: 'Messages' }))
  })
  await within(button(page, 'Set up this chat'), () => check('chat-set-up', text('System prompt')))

  await newChat()
  model.reply({ calls: [use('hang'), use('fail'), use('echo', { text: LONG_TEXT })] })
  await say(page, 'Use the tools')
  await check('tools-waiting', button(page, 'Allow all'))
  await press('Allow all')
  await check('tools-running', cards(page, 'fail').getByText('Error', { exact: true }))
  await press('Stop')
  await untilIdle(page)
  await expect(composer(page)).toBeFocused()
  await button(cards(page, 'echo'), 'Inspect').press('Enter')
  await check('tools-inspected', text('tools/call'))
  await expect(page.getByRole('tab', { name: 'Replay' })).toBeInViewport()
  await tab('Replay')
  await check('tools-replay', button(page, 'Run'))

  await newChat()
  const messages = [{ role: 'user', content: { type: 'text', text: LONG_TEXT } }]
  await ask(use('sample', { params: { maxTokens: 200, systemPrompt: 'Be brief', messages } }))
  await check('sampling-request', button(dialog, 'Send to model'))
  await press('Answer myself')
  await box(dialog, 'Response').fill('It rains.')
  await check('sampling-response', button(dialog, 'Send to server'))
  await press('Send to server')
  await untilIdle(page)
  const properties = {
    name: { type: 'string', title: 'Name', description: LONG_TEXT },
    day: { type: 'string', format: 'date' },
    agree: { type: 'boolean', title: 'Agree' },
    size: { type: 'string', enum: ['small', LONG_NAME] },
    extras: { type: 'array', items: { type: 'string', enum: ['milk', 'sugar'] } },
  }
  const requestedSchema = { type: 'object', properties, required: ['name'] }
  await ask(use('elicit', { params: { message: 'About you', requestedSchema } }))
  await press('Submit')
  await check('elicitation-form', text('This is required.'))
  await press('Decline')
  await untilIdle(page)
  const url = `http://example.com/${'path'.repeat(40)}`
  await ask(use('elicit', { params: { mode: 'url', message: 'Sign in', url, elicitationId: 'one' } }))
  await check('elicitation-url', button(dialog, 'Open in browser'))
  await press('Decline')
  await untilIdle(page)
  await ask({ name: 'board__show' })
  await check('app', page.locator('iframe').contentFrame().getByText('Ran show'))

  await newChat()
  await press('Ask side by side')
  await page.getByRole('switch', { name: LONG_NAME }).press('Space')
  await check('side-by-side-picker', page.getByRole('switch'))
  await page.keyboard.press('Escape')
  model.reply({ text: LONG_TEXT }, { text: LONG_TEXT })
  await say(page, 'Compare')
  await untilIdle(page)
  await check('side-by-side', button(page, 'Go on from this'))
  await page.locator('input[type=file]').setInputFiles([
    { name: `${LONG_NAME}.txt`, mimeType: 'text/plain', buffer: Buffer.from(LONG_TEXT) },
    { name: 'dot.png', mimeType: 'image/png', buffer: Buffer.from(PNG) },
    { name: 'broken.pdf', mimeType: 'application/pdf', buffer: Buffer.from('%PDF-') },
  ])
  await check('attachments', page.getByRole('alert'))
  await composer(page).fill('@')
  await check('mentions', page.getByRole('listbox').getByRole('option'))
  await composer(page).fill('')
  await within(button(page, /^Tools: /), () => check('server-picker', text('Manage servers')))
  await goTo(page, 'Audit')
  await page.getByRole('listitem').locator('summary, button').first().press('Enter')
  await check('audit', text('Decided by'))
})

test('the screens of servers, models and assistants', async ({ parley, model }) => {
  const mcp = {
    fixture: catalog,
    crash,
    [LONG_NAME]: { command: LONG_NAME, args: [LONG_TEXT], disabled: true },
    wrong: { command: 'one', url: 'http://127.0.0.1/two' },
  }
  const { page, dialog, check, text, tab, within } = await launch(parley, {
    settings: withModels(model),
    mcp,
  })
  await expect(button(page, /^Tools: [1-9]/)).toBeVisible()
  model.reply({ calls: [{ name: 'fixture__echo', arguments: { text: 'Hello' } }] }, { text: 'Finished.' })
  await say(page, 'Go on')
  await button(page, 'Always allow').click()
  await untilIdle(page)
  await goTo(page, 'Permissions')
  await check('permissions', button(page, 'Revoke'))

  await goTo(page, 'Servers')
  await check('servers', row(page, 'crash').getByText('Failed'))
  await within(button(page, 'Add a server'), () => check('server-form', box(dialog, 'Command')))
  await within(button(page, 'Edit mcp.json').first(), () => check('server-json', box(dialog, 'mcp.json')))
  await button(page, 'Import').press('Enter')
  const pasted = { crash: { command: 'npx', args: ['-y', LONG_NAME], env: { API_KEY: '<YOUR_KEY>' } } }
  await box(dialog, 'Paste a config').fill(JSON.stringify({ mcpServers: pasted }))
  await check('server-import', button(dialog, 'Preview'))
  await button(dialog, 'Preview').press('Enter')
  await check('server-import-preview', button(dialog, 'Back'))
  await button(dialog, 'Cancel').press('Enter')
  await openServer(page, 'crash')
  await check('server-doctor', text('Exit code'))
  await tab('Log')
  await check('server-log', page.getByRole('group', { name: 'Log' }))
  await openServer(page, LONG_NAME)
  await check('server-off', text('Tools appear once'))
  await openServer(page, 'fixture')
  await check('server-tools', button(page, 'Run echo'))
  await button(page, 'Run echo').press('Enter')
  await box(page, 'text').fill(LONG_TEXT)
  await button(page, 'Run').press('Enter')
  await check('server-run', page.getByRole('region', { name: 'Result' }).getByText('Done'))
  for (const [name, landmark] of [
    ['Resources', text('type @ to attach')],
    ['Prompts', text('type / to use')],
    ['Options', page.getByRole('main').getByRole('combobox')],
    ['Wire', text('tools/list')],
  ]) {
    await tab(name)
    await check(`server-${name.toLowerCase()}`, landmark)
  }

  await goTo(page, 'Models')
  await check('models', text('Default model'))
  await page
    .getByRole('main')
    .getByRole('button', { name: /^local/ })
    .press('Enter')
  await check('models-provider', text('API type'))

  await goTo(page, 'Assistants')
  await button(page, 'New assistant').first().press('Enter')
  await dialog.getByLabel('Name', { exact: true }).fill(LONG_NAME.slice(0, 60))
  await dialog.getByLabel('System prompt').fill(LONG_TEXT)
  await check('assistant-form', dialog)
  await button(dialog, 'Save').press('Enter')
  await check('assistants', button(page, 'Start a chat'))
})
