import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { button, expect } from '../support/chat'

/** Gives a function that answers the save dialog which `action` opens, and returns the saved file's path. */
export function saverFor(app, folder) {
  mkdirSync(folder, { recursive: true })
  return async (name, action) => {
    const filePath = join(folder, name)
    await app.evaluate(({ dialog }, chosen) => void (dialog.showSaveDialog = async () => chosen), {
      filePath,
    })
    await action(filePath)
    return filePath
  }
}

export async function exportChat(page, save, format: 'Markdown' | 'Web page' | 'JSON') {
  const extension = { Markdown: 'md', 'Web page': 'html', JSON: 'json' }[format]
  const path = await save(`chat.${extension}`, async (chosen) => {
    await button(page, 'Export chat').click()
    await page.getByRole('button', { name: new RegExp(`^${format}`) }).click()
    await expect(page.getByText(`Saved to ${chosen}`)).toBeVisible()
  })
  return { path, text: readFileSync(path, 'utf8') }
}
