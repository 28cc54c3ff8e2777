import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { button, expect, goTo, settingsFor, test, throughChat } from './support/chat'
import { box, filesOf, row, runCli, SMALL, withoutKeychain } from './support/servers'

const CASES = resolve('electron/config/import/cases')

test('a paste from a blog becomes a tool call in chat, and files and other hosts import too', async ({
  parley,
  model,
}) => {
  const userHome = join(parley.home, 'user')
  const cursorFile = join(userHome, '.cursor', 'mcp.json')
  const off = (command, more = {}) => ({ command, disabled: true, ...more })
  mkdirSync(join(userHome, '.cursor'), { recursive: true })
  const inCursor = {
    one: off('new-one', { args: ['safe\u202eeman'], autoApprove: ['all'] }),
    two: off('new-two'),
    three: off('new-three', { args: ['${secret:', '--unseen', '}'] }),
    socket: { url: 'ws://127.0.0.1/mcp' },
  }
  writeFileSync(cursorFile, JSON.stringify({ mcpServers: inCursor }, null, 2))
  const folders = [
    'HOME',
    'USERPROFILE',
    'APPDATA',
    'LOCALAPPDATA',
    'XDG_CONFIG_HOME',
    'CLAUDE_CONFIG_DIR',
    'CODEX_HOME',
    'COPILOT_HOME',
  ]
  const mine = { one: off('old-one'), two: off('old-two'), three: off('old-three') }
  const { app, page } = await parley.launch({
    settings: settingsFor(model),
    mcp: mine,
    env: Object.fromEntries(folders.map((name) => [name, userHome])),
    size: SMALL,
  })
  await withoutKeychain(app)
  const files = filesOf(parley)
  const dialog = page.getByRole('dialog')
  await goTo(page, 'Servers')
  await button(page, 'Import').click()

  await test.step('a bad paste is kept, with its cause', async () => {
    const cut = '{\n  "mcpServers": {\n    "map": { "command": "np'
    await box(dialog, 'Paste a config').fill(cut)
    await button(dialog, 'Preview').click()
    await expect(dialog.getByRole('alert')).toContainText(/line 3/i)
    await expect(box(dialog, 'Paste a config')).toHaveValue(cut)
  })

  await test.step('an article with a placeholder', async () => {
    const article = `第二步：把下面的配置粘贴到客户端。

\`\`\`json
{
  “mcpServers”: {
    "地图": {
      "command": ${JSON.stringify(process.execPath)}，
      "args": [${JSON.stringify(resolve('e2e/fixtures/server.mjs'))}],
      "env": { "MAP_API_KEY": "{AK}", "ELECTRON_RUN_AS_NODE": "1" }, // 换成你的密钥
    }
  }
}
\`\`\`

保存后重启即可。`
    await app.evaluate(({ clipboard }, text) => clipboard.writeText(text), article)
    await box(dialog, 'Paste a config').clear()
    await page.keyboard.press('ControlOrMeta+V')
    await expect(row(dialog, '地图')).toContainText(process.execPath)
    await expect(dialog.getByRole('region', { name: /^Repairs/ })).toContainText(/line 5/i)
    await button(dialog, 'Back').click()
    await expect(box(dialog, 'Paste a config')).toHaveValue(article)
    await button(dialog, 'Preview').click()
    await expect(dialog.getByLabel('MAP_API_KEY')).toBeFocused()
    await page.keyboard.type('blog-secret')
    await expect(dialog).not.toContainText('blog-secret')
    expect(files.servers()).toEqual(mine)
    await button(dialog, 'Add 1 server').click()
    await button(page, 'Save unencrypted').click()
    await expect(button(page, 'Run about')).toBeVisible()
    expect(files.text()).not.toContain('blog-secret')
    expect(files.secrets()).toEqual(['blog-secret'])

    await button(page, 'New chat').click()
    expect(await throughChat(page, model, { name: /about/ })).toContain('"MAP_API_KEY":"blog-secret"')
  })

  await test.step('another host, with a clash for each choice', async () => {
    await goTo(page, 'Servers')
    await button(page, 'Import').click()
    await dialog.getByRole('button', { name: /^Cursor/ }).click()
    await expect(row(dialog, 'one').locator('mark')).toHaveText('U+202E')
    await expect(dialog.getByRole('region', { name: 'Skipped (1)' })).toContainText('socket')
    await expect(dialog.getByRole('region', { name: 'Not carried over (1)' })).toContainText('autoApprove')
    await expect(row(dialog, 'three')).toContainText('--unseen')
    await dialog.getByLabel('What to do with two').selectOption('Replace')
    await dialog.getByLabel('What to do with three').selectOption('Skip')
    await button(dialog, 'Add 2 servers').click()
    await expect(dialog).toHaveCount(0)
    expect(files.servers()).toEqual({
      ...mine,
      two: off('new-two'),
      'one-2': off('new-one', { args: inCursor.one.args }),
      地图: expect.anything(),
    })
    const unlisted = await page.evaluate(
      (path) => window.parley.invoke('import.previewHost', path),
      files.path,
    )
    expect(unlisted).toMatchObject({ ok: false, problem: { code: 'file-unreadable' } })
  })

  await test.step('a dropped file, and a chosen one', async () => {
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer()
      transfer.items.add(new File(['[mcp_servers.dropped]\ncommand = "from-toml"'], 'config.toml'))
      return transfer
    })
    await row(page, 'one').dispatchEvent('drop', { dataTransfer })
    await expect(row(dialog, 'dropped')).toContainText('from-toml')
    await button(dialog, 'Back').click()
    await dialog.locator('input[type=file]').setInputFiles(cursorFile)
    await expect(row(dialog, 'two')).toContainText('this same server')
    await button(dialog, 'Cancel').click()
    expect(files.text()).not.toContain('from-toml')
  })
})

test('config check reads every case on plain Node', async () => {
  const folders = readdirSync(CASES).filter((name) => existsSync(join(CASES, name, 'expected.json')))
  expect(folders.length).toBeGreaterThan(30)
  async function check(folder) {
    const input = readdirSync(join(CASES, folder)).find((name) => name.startsWith('input.'))
    const expected = JSON.parse(readFileSync(join(CASES, folder, 'expected.json'), 'utf8'))
    if (expected.error) expected.error.cause = expect.stringMatching(/\w+ \w+/)
    const result = await runCli(['config', 'check', join(CASES, folder, input)])
    expect(result, folder).toEqual({ code: expected.error ? 1 : 0, output: expected })
  }
  while (folders.length) await Promise.all(folders.splice(0, 2).map(check))
})
