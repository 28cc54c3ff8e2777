import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { modelFile } from '../../scripts/steps/interop-folders.mjs'
import { button, cards, expect, say, settingsFor, throughChat } from '../support/chat'
import { connect, test, uvRun } from './support/interop'
import { startProgram } from './support/local-services'
import { weatherServer } from './support/weather'

const thinking = { timeout: 240_000 }

async function startLlama(keep, ...more) {
  expect(existsSync(modelFile), 'The model could not be had: see the output of the set-up.').toBe(true)
  const args = ['--model', modelFile, '--alias', 'smollm2', '--ctx-size', '4096', '--parallel', '1']
  const repeatable = ['--temp', '0', '--predict', '100']
  return keep(
    startProgram('llama-server', [...args, ...repeatable, ...more, '--host', '127.0.0.1', '--port']),
  )
}

const ways = [
  ['native', ['--chat-template-file', resolve('e2e/interop/model/tools.jinja')]],
  ['prompted', []],
]

for (const [tools, args] of ways) {
  test(`a real model calls a tool and answers from it: ${tools}`, async ({ parley, keep }) => {
    const llama = {
      baseUrl: `${await startLlama(keep, ...args)}/v1`,
      models: ['smollm2'],
      modelSettings: { smollm2: { tools } },
    }
    const settings = { language: 'en', providers: { llama }, defaultModel: 'llama/smollm2' }
    const { page } = await parley.launch({ settings })
    const { weather, queries } = await weatherServer(keep, 'hail')
    await connect(page, { weather }, { WEATHER_API_KEY: 'k-5f2a91' })

    await say(page, 'What is the weather in Paris right now?')
    await expect(button(page, 'Stop')).toBeVisible()
    await expect(button(page, 'Allow once').or(page.locator('[role=log][aria-busy=false]'))).toBeVisible(
      thinking,
    )
    await expect(cards(page, 'weather: get_weather'), await page.getByRole('log').innerText()).toBeVisible()
    await button(page, 'Allow once').click()
    await expect(page.getByRole('log')).toHaveAttribute('aria-busy', 'false', thinking)
    expect(queries).toEqual([{ q: 'Paris', appid: 'k-5f2a91' }])
    const answer = page.getByRole('article').last()
    await expect(answer).toContainText(/hail/i)
    await expect(answer).not.toContainText(/<\/?tool_|"sky"/)
  })
}

test('a real model serves a sampling request', async ({ parley, model, keep }) => {
  const settings = settingsFor(model)
  settings.providers.llama = { baseUrl: `${await startLlama(keep)}/v1`, models: ['smollm2'] }
  const { page } = await parley.launch({ settings })
  await connect(page, { travel: uvRun('python-2', 'travel.py') })

  const dialog = page.getByRole('dialog')
  let answer
  const told = await throughChat(
    page,
    model,
    { name: 'travel__slogan', arguments: { city: 'Paris' } },
    async () => {
      await dialog.getByLabel('Model', { exact: true }).selectOption('llama/smollm2')
      await button(dialog, 'Send to model').click()
      await expect(button(dialog, 'Send to server')).toBeEnabled(thinking)
      answer = await dialog.getByRole('textbox', { name: 'Response' }).inputValue()
      await button(dialog, 'Send to server').click()
    },
  )
  expect(answer).toMatch(/Paris|France/)
  expect(told).toBe(`smollm2 wrote: ${answer}`)
})
