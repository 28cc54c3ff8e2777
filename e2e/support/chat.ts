import { join } from 'node:path'
import { readRecord, startFixture } from '../fixtures/launch'
import { test as base, expect } from './app'
import { startScriptedModel, type ScriptedModel } from './scripted-model'

export { expect }

export const settingsFor = (model, more = {}) => ({
  language: 'en',
  providers: { local: { baseUrl: model.baseUrl, models: ['qwen3'] } },
  defaultModel: 'local/qwen3',
  ...more,
})

export const button = (scope, name) => scope.getByRole('button', { name, exact: true })

export const composer = (page) => page.getByRole('textbox', { name: /^(Message|消息)$/ })

export const goTo = (page, name) =>
  page
    .getByRole('navigation', { name: /^(Pages|页面)$/ })
    .getByRole('button', { name })
    .click()

export const untilIdle = (page) => expect(page.getByRole('log')).toHaveAttribute('aria-busy', 'false')

export async function say(page, text) {
  await expect(button(page, /^(Stop|停止)$/)).toBeHidden()
  await composer(page).fill(text)
  await composer(page).press('Enter')
  await expect(composer(page)).toHaveValue('')
}

/** The card of a tool call, newest last. */
export const cards = (page, tool) => page.getByRole('log').getByRole('group', { name: tool })

/** What a Chat Completions request told the model of each tool call, oldest first. */
export const toolResults = (request) =>
  request.messages.filter(({ role }) => role === 'tool').map(({ content }) => content)

/** Keeps the system browser shut, and gives the addresses that would have opened in it. */
export async function catchOpenedUrls(app) {
  await app.evaluate(({ shell }) => {
    globalThis.openedUrls = []
    shell.openExternal = async (url) => void globalThis.openedUrls.push(url)
  })
  return () => app.evaluate(() => globalThis.openedUrls)
}

export const test = base.extend<{
  model: ScriptedModel
  /** Starts the fixture server. `received` gives the tool calls that reached it. */
  fixtureServer(kind?: object): Promise<{ entry: object; received(): object[] }>
}>({
  model: async ({}, provide) => {
    const model = await startScriptedModel()
    await provide(model)
    await model.close()
  },

  fixtureServer: async ({ parley }, provide) => {
    const started = []
    await provide(async (kind) => {
      // Outside the data folder, which a test may fill up.
      const record = join(parley.home, '..', `received-${started.length}.jsonl`)
      const fixture = await startFixture({ era: 'legacy', transport: 'stdio', record, ...kind })
      started.push(fixture)
      return { entry: fixture.entry, received: () => readRecord(record) }
    })
    await parley.quit()
    await Promise.all(started.map((fixture) => fixture.stop()))
  },
})

/**
 * Has the model call one tool, allows it, runs `during` while the call is open, and gives what the model was
 * told of the result. Steps in `sampled` answer the server's sampling requests meanwhile.
 */
export async function throughChat(page, model, call, during = async () => {}, ...sampled) {
  let told
  model.reply({ calls: [call] }, ...sampled, (body) => {
    told = toolResults(body).at(-1)
    return { text: 'Finished.' }
  })
  await say(page, 'Go on')
  const allow = button(page, /^(Allow once|允许一次)$/)
  // Playwright scrolls each time that it tries a click again, and the chat would stop following its end.
  await expect(allow).toBeEnabled()
  await allow.click()
  await during()
  await untilIdle(page)
  await expect(page.getByRole('article').last()).toContainText('Finished.')
  return told
}

export const ERAS = ['legacy', 'modern'] as const
