import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { packBundle } from './fixtures/bundles'
import { button, composer, expect, test } from './support/chat'
import { launchAgain } from './support/second-launch'

test('bundles from a second launch and from macOS are offered in turn, never over another dialog', async ({
  parley,
}) => {
  const save = async (name, title) =>
    writeFileSync(join(parley.home, name), await packBundle({ display_name: title }))
  await save('第一 个.mcpb', 'First')
  await save('second.DXT', 'Second')
  const { app, page } = await parley.launch({ settings: { language: 'en' } })
  const openFile = (name) =>
    app.evaluate(
      ({ app: self }, path) => self.emit('open-file', { preventDefault() {} }, path),
      join(parley.home, name),
    )
  const dialog = page.getByRole('dialog')
  await expect(composer(page)).toBeVisible()

  expect(await launchAgain(app, ['第一 个.mcpb'], parley.home)).toBe(0)
  await expect(dialog).toContainText('First')
  await openFile('second.DXT')
  await openFile('gone.mcpb')
  await dialog.getByLabel('API key').fill('typed')
  await expect(dialog).toContainText('First')
  await button(dialog, 'Cancel').click()
  await expect(dialog).toContainText('Second')
  await button(dialog, 'Cancel').click()
  await expect(dialog).toContainText('gone.mcpb')
  await page.keyboard.press('Escape')
  await expect(dialog).toBeHidden()
  expect(existsSync(join(parley.home, 'bundles'))).toBe(false)
})
