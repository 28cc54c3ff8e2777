import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { packBundle } from './fixtures/bundles'
import { startProtectedServer } from './fixtures/protected-server'
import { startRegistry } from './fixtures/registry'
import { button, expect, goTo, test } from './support/chat'
import { box, filesOf, row, runTool, SMALL, withoutKeychain } from './support/servers'

async function openTab(page, name) {
  await goTo(page, 'Servers')
  await button(page, 'Browse').first().click()
  await page.getByRole('tab', { name }).click()
}

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer()
      transfer.items.add(new File([new Uint8Array(file.bytes)], file.name))
      return transfer
    },
    { name, bytes: [...bytes] },
  )
  await page.getByRole('heading', { level: 1 }).dispatchEvent('drop', { dataTransfer })
}

const report = async (page) => JSON.parse(await runTool(page, 'report'))

test('a bundle is chosen, filled in, updated by a drop, taken back and uninstalled, with no Node on the path', async ({
  parley,
}) => {
  const { page, app } = await parley.launch({
    env: { PATH: '', SHELL: '/bin/false' },
    settings: { language: 'en' },
    size: SMALL,
  })
  await withoutKeychain(app)
  const files = filesOf(parley)
  const bundles = join(parley.home, 'bundles')
  const dialog = page.getByRole('dialog').first()

  await test.step('nothing is written before the answers are confirmed', async () => {
    await openTab(page, 'Bundles')
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'notes.mcpb', mimeType: 'application/zip', buffer: await packBundle() })
    await expect(dialog).toContainText('This bundle is unsigned.')
    await button(dialog, 'Install and start').click()
    await expect(dialog.getByRole('alert')).toHaveText('This is required.')
    await expect(dialog.getByLabel('API key')).toBeFocused()
    await page.keyboard.type('first-key')
    await box(dialog, 'Folders').fill('one')
    await button(dialog, 'Add another').click()
    await page.keyboard.type('two words')
    const preview = dialog.getByRole('region', { name: 'What will run' })
    await expect(preview).toContainText(/parley:node .*server\.js"? --read-only=true one "two words"/)
    await expect(preview).not.toContainText('first-key')
    expect(existsSync(bundles)).toBe(false)
    await button(dialog, 'Install and start').click()
    await page.getByRole('button', { name: /unencrypted/i }).click()
  })

  const answered = { args: ['--read-only=true', 'one', 'two words'], reversedKey: 'yek-tsrif' }
  const program = await app.evaluate(() => process.execPath)
  expect(await report(page)).toMatchObject({ version: '1.0.0', program, ...answered })
  expect(files.text()).not.toContain('first-key')

  await test.step('an update keeps the answers, and can be taken back', async () => {
    await drop(
      page,
      'notes.dxt',
      await packBundle({ version: '2.0.0', manifest_version: undefined, dxt_version: '0.1' }),
    )
    await expect(dialog).toContainText('replaces 1.0.0')
    await button(dialog, 'Use this version').click()
    await expect(dialog).toBeHidden()
    expect(await report(page)).toMatchObject({ version: '2.0.0', ...answered })
    await button(page, 'Go back to 1.0.0…').click()
    await button(dialog, 'Use this version').click()
    await expect(dialog).toBeHidden()
    expect(await report(page)).toMatchObject({ version: '1.0.0', ...answered })
  })

  await drop(page, 'broken.mcpb', Buffer.from('not an archive'))
  await expect(dialog.getByRole('alert')).toContainText('not a bundle')
  await page.keyboard.press('Escape')

  await openTab(page, 'Bundles')
  await button(row(page, 'notes'), 'Uninstall').click()
  await button(dialog, 'Uninstall').click()
  await expect(dialog).toBeHidden()
  expect([files.servers(), files.secrets(), readdirSync(bundles)]).toEqual([{}, [], []])
})

test('the registry is searched only when asked, and its servers install and update', async ({ parley }) => {
  const registry = await startRegistry()
  const name = 'test.example/notes'
  const npm = {
    registryType: 'npm',
    identifier: '@example/notes',
    version: '1.0.0',
    transport: { type: 'stdio' },
  }
  for (let number = 0; number < 30; number++)
    registry.publish({ name: `test.example/notes-${number}`, packages: [npm] })
  const hosted = async (version) => registry.host(await packBundle({ version, user_config: {} }))
  registry.publish({ name, title: 'Notes', packages: [npm, await hosted('1.0.0')] })
  const guarded = await startProtectedServer()
  registry.publish({ name: 'test.example/guarded', remotes: [{ type: 'streamable-http', url: guarded.url }] })
  try {
    const { page } = await parley.launch({ settings: { language: 'en' }, size: SMALL })
    const dialog = page.getByRole('dialog')
    await openTab(page, 'Registry')
    await page.getByText(/^Registry: /).click()
    await box(page, 'Registry address').fill(registry.address)
    await expect(page.getByText(`Registry: ${new URL(registry.address).host}`)).toBeVisible()
    await page.getByRole('searchbox', { name: 'Server name' }).fill('notes')
    expect(registry.requests).toEqual([])
    await page.keyboard.press('Enter')
    await button(page, 'Show more').click()
    await expect(page.getByRole('list', { name: 'Search results' }).getByRole('listitem')).toHaveCount(31)

    await button(page, 'Install Notes: npm').click()
    await expect(dialog).toContainText('npx -y @example/notes@1.0.0')
    await button(dialog, 'Cancel').click()
    await button(page, 'Install Notes: Bundle').click()
    await expect(dialog).toContainText('matches the SHA-256')
    await button(dialog, 'Install and start').click()
    await expect(page.getByText('Up to date')).toBeVisible()

    registry.publish({ name, title: 'Notes', version: '1.1.0', packages: [await hosted('1.1.0')] })
    await openTab(page, 'Registry')
    await row(page, 'notes').getByRole('button').first().click()
    await button(page, 'Update to 1.1.0…').click()
    await button(dialog, 'Use this version').click()
    await expect(dialog).toBeHidden()
    expect(await report(page)).toMatchObject({ version: '1.1.0' })

    await openTab(page, 'Registry')
    await page.getByRole('searchbox', { name: 'Server name' }).fill('guarded')
    await page.keyboard.press('Enter')
    await button(page, 'Install guarded: Remote').click()
    await expect(dialog.getByRole('region', { name: 'Where it connects' })).toContainText(guarded.url)
    await button(dialog, 'Install and start').click()
    await expect(page.getByText('Sign-in needed', { exact: true })).toBeVisible()

    await registry.close()
    await openTab(page, 'Registry')
    await expect(page.getByText(`Registry: ${new URL(registry.address).host}`)).toBeVisible()
    await page.getByRole('searchbox', { name: 'Server name' }).press('Enter')
    await expect(page.getByRole('alert')).toContainText('You may be offline')
  } finally {
    guarded.close()
    await registry.close()
  }
})
