import { button, composer, expect } from '../../support/chat'
import { nextRequest } from './interop'

async function pick(page, sign, name) {
  await composer(page).pressSequentially(sign + name)
  await page.getByRole('listbox').getByRole('option').first().click()
}

async function preview(page, values) {
  for (const [name, value] of Object.entries(values)) await page.getByRole('combobox', { name }).fill(value)
  if (Object.keys(values).length > 0) await page.keyboard.press('Enter')
}

const lastSaid = ({ messages }) =>
  JSON.stringify(messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1))

/** Attaches a resource with @, or a template with its values, and gives what the model received. */
export async function attachResource(page, model, name, values?) {
  await pick(page, '@', name)
  if (values) {
    await preview(page, values)
    await button(page, 'Attach to chat').click()
  }
  await expect(button(page, /^Remove \w+:/)).toBeVisible()
  return lastSaid(await nextRequest(page, model))
}

/** Runs a prompt with /, and gives what the model received. */
export async function sendPrompt(page, model, name, values = {}) {
  await pick(page, '/', name)
  await preview(page, values)
  return lastSaid(await nextRequest(page, model, () => button(page, 'Send to chat').click()))
}

/** Gives the folder as a root to the server whose page is open. */
export async function addRoot(app, page, folder) {
  await app.evaluate(({ dialog }, path) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] })
  }, folder)
  await page.getByRole('tab', { name: 'Options' }).click()
  await button(page, 'Add a folder').click()
  await expect(button(page, `Remove ${folder}`)).toBeVisible()
}
