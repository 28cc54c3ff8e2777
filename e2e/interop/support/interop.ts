import type { ElectronApplication } from '@playwright/test'
import { inServers } from '../../../scripts/steps/interop-folders.mjs'
import { test as base, button, cards, expect, goTo, say, settingsFor, throughChat } from '../../support/chat'
import type { Service } from './local-services'

const downloading = { timeout: 300_000 }

export const uvRun = (project, script) => ({
  command: 'uv',
  args: ['--directory', inServers(project), 'run', script],
})

/** The project's own Python, which unlike `uv run` is one process to stop. */
export const pythonOf = (project) =>
  inServers(project, '.venv', process.platform === 'win32' ? 'Scripts/python' : 'bin/python')

export const npx = (...args) => ({ command: 'npx', args: ['-y', ...args] })

/** Pastes the servers into Import. `secrets` are the values that it must ask for. */
export async function paste(page, mcpServers, secrets = {}) {
  const dialog = page.getByRole('dialog')
  await goTo(page, 'Servers')
  await button(page, 'Import').click()
  await dialog.getByRole('textbox', { name: 'Paste a config' }).fill(JSON.stringify({ mcpServers }, null, 2))
  await button(dialog, 'Preview').click()
  for (const [name, value] of Object.entries(secrets)) await dialog.getByLabel(name).fill(value)
  await button(dialog, /^Add \d+ server/).click()
  if (Object.keys(secrets).length > 0) await button(page, 'Keep until quit').click()
  await expect(dialog).toHaveCount(0)
}

export async function openServer(page, name) {
  await goTo(page, 'Servers')
  await page.getByRole('listitem', { name, exact: true }).getByRole('button').first().click()
}

/** Opens the server's page, and fails with what it says unless the start ends in this state. */
export async function expectStart(page, name, state = 'Running') {
  const main = page.getByRole('main')
  await openServer(page, name)
  const badge = main.getByText(/^(Running|Failed)$/)
  await expect(badge).toBeVisible(downloading)
  expect(await badge.innerText(), await main.innerText()).toBe(state)
}

export const newChat = (page) => button(page, 'New chat').first().click()

/** Imports the servers, waits for them to run, and opens a chat. */
export async function connect(page, mcpServers, secrets = {}) {
  await paste(page, mcpServers, secrets)
  for (const name of Object.keys(mcpServers)) await expectStart(page, name)
  await newChat(page)
}

/** Sends a message, and gives the request that the scripted model received. */
export async function nextRequest(page, model, send = () => say(page, 'Hello')) {
  const text = `Answer ${model.requests.length}.`
  model.reply({ text })
  await send()
  await expect(page.getByRole('article').last()).toContainText(text)
  return model.requests.at(-1)
}

/** The names of a server's tools that a request offers. */
export const offered = (request, server) =>
  request.tools.flatMap((tool) => tool.function.name.split(`${server}__`).slice(1))

/** The newest card of the tool, opened. */
export async function openCard(page, tool) {
  const card = cards(page, tool).last()
  const header = card.getByRole('button').first()
  if ((await header.getAttribute('aria-expanded')) === 'false') await header.click()
  return card
}

export async function answerByHand(page, text) {
  const dialog = page.getByRole('dialog')
  await button(dialog, 'Answer myself').click()
  await dialog.getByRole('textbox', { name: 'Response' }).fill(text)
  await button(dialog, 'Send to server').click()
}

export async function answerByModel(page) {
  await button(page, 'Send to model').click()
  await button(page, 'Send to server').click()
}

export const test = base.extend<{
  app: ElectronApplication
  /** Stops the service when the test ends. */
  keep(service: Promise<Service>): Promise<string>
  /** Has the scripted model call a tool, and gives what the model was told of the result. */
  call(name: string | RegExp, input?: object, during?: () => Promise<unknown>, ...sampled): Promise<string>
}>({
  app: async ({ parley, model }, provide) => {
    const { app } = await parley.launch({ settings: settingsFor(model) })
    await provide(app)
    expect(model.exchanges.filter(({ refusal }) => refusal)).toEqual([])
  },

  page: async ({ app }, provide) => provide(await app.firstWindow()),

  keep: async ({}, provide) => {
    const services: Service[] = []
    await provide(async (starting) => {
      const service = await starting
      services.push(service)
      return service.origin
    })
    await Promise.all(services.map((service) => service.stop()))
  },

  call: ({ page, model }, provide) =>
    provide((name, input, during, ...sampled) =>
      throughChat(page, model, { name, arguments: input }, during, ...sampled),
    ),
})
