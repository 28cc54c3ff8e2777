import {
  button,
  cards,
  ERAS,
  expect,
  goTo,
  say,
  settingsFor,
  test,
  throughChat,
  untilIdle,
} from './support/chat'
import { gate } from './support/gate'

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='
const text = (value) => ({ type: 'text', text: value })
const ask = (question, more = {}) => ({
  maxTokens: 200,
  messages: [{ role: 'user', content: text(question) }],
  ...more,
})
const sample = (params) => ({ name: 'fixture__sample', arguments: { params } })

for (const era of ERAS) {
  test(`sampling, ${era}`, async ({ parley, model, fixtureServer }) => {
    const { entry } = await fixtureServer({ era })
    const local = {
      baseUrl: model.baseUrl,
      models: ['qwen3', 'tiny-flash', 'big-pro'],
      modelSettings: { 'tiny-flash': { audio: true }, 'big-pro': { vision: true, audio: true } },
    }
    const { page } = await parley.launch({
      settings: settingsFor(model, { providers: { local } }),
      mcp: { fixture: { ...entry, callTimeout: 3 } },
    })
    await expect(button(page, /^Tools: [1-9]/)).toBeVisible()
    const dialog = page.getByRole('dialog')
    const response = dialog.getByRole('textbox', { name: 'Response' })
    const serve = async (params, during, ...sampled) =>
      JSON.parse(await throughChat(page, model, sample(params), during, ...sampled))

    // The 2026 protocol has no way to answer with an error, so there the call ends and the model is told.
    async function expectRefusal(told, code, message) {
      if (era === 'legacy') expect(JSON.parse(await told)).toEqual({ error: { code, message } })
      else expect(await told).toContain(message)
    }

    await test.step('both reviews, with edits, a reload and a wait longer than the time limit', async () => {
      const content = [
        text('Describe this'),
        { type: 'image', mimeType: 'image/png', data: PIXEL },
        { type: 'audio', mimeType: 'audio/wav', data: 'UklGRg==' },
      ]
      const params = {
        maxTokens: 200,
        systemPrompt: 'Be brief',
        messages: [{ role: 'user', content }],
        stopSequences: ['END'],
        includeContext: 'allServers',
        modelPreferences: { hints: [{ name: 'claude' }, { name: 'flash' }] },
      }
      const streaming = gate()
      const result = await serve(
        params,
        async () => {
          await expect(dialog).toContainText(/fixture asks to use a model.*Asked while running sample/)
          await expect(dialog.getByRole('img', { name: 'Image from the server' })).toHaveJSProperty(
            'naturalWidth',
            1,
          )
          await expect(dialog.locator('audio')).toBeVisible()
          await expect(dialog.getByLabel('Model', { exact: true })).toHaveValue('local/tiny-flash')
          await expect(dialog).toContainText('Matches the server’s hint “flash”')
          await dialog.getByLabel('Model', { exact: true }).selectOption('local/qwen3')
          await expect(dialog).toContainText('not set up for audio')
          await dialog.getByLabel('System prompt').fill('Be kind')
          await dialog.getByLabel('User').fill('Describe it well')
          await dialog.getByLabel('Model', { exact: true }).selectOption('local/big-pro')
          await dialog.getByLabel('Token limit').fill('201')
          await expect(dialog).toContainText('The most is 200.')
          await dialog.getByLabel('Token limit').fill('１５０')
          await dialog.getByLabel('Temperature').fill('0,5')
          await page.reload()
          await page.waitForTimeout(3500)
          expect(model.requests).toHaveLength(1)

          await button(dialog, 'Send to model').click()
          await expect(response).toHaveValue('A first')
          await expect(button(dialog, 'Send to server')).toBeDisabled()
          streaming.open()
          await expect(button(dialog, 'Send to server')).toBeEnabled()
          await button(dialog, 'Regenerate').click()
          await expect(response).toHaveValue('A red dot ')
          await response.fill('A small red dot')
          await button(dialog, 'Send to server').click()
        },
        { text: 'A first', hold: streaming.opened, after: ' try' },
        { text: 'A red dot END and more' },
      )
      expect(result).toEqual({
        role: 'assistant',
        model: 'big-pro',
        stopReason: 'stopSequence',
        content: text('A small red dot'),
      })
      const sent = model.requests[1]
      expect(sent).toMatchObject({ model: 'big-pro', temperature: 0.5 })
      expect(sent.max_tokens ?? sent.max_completion_tokens).toBe(150)
      expect(sent.tools).toBeUndefined()
      expect(sent.messages).toMatchObject([
        { role: 'system', content: 'Be kind' },
        { role: 'user', content: [text('Describe it well'), { type: 'image_url' }, { type: 'input_audio' }] },
      ])
    })

    await test.step('a person answers, and no model is asked', async () => {
      const result = await serve(ask('Delete this file (Y/N)?'), async () => {
        await button(dialog, 'Answer myself').click()
        await response.fill('Y')
        await button(dialog, 'Send to server').click()
      })
      expect(result).toMatchObject({ model: 'user-input', content: text('Y') })
    })

    await test.step('a denial at either review', async () => {
      const deny = () => button(dialog, 'Deny').click()
      await expectRefusal(
        throughChat(page, model, sample(ask('One')), deny),
        -1,
        'User rejected sampling request',
      )
      const readThenDeny = async () => {
        await button(dialog, 'Send to model').click()
        await expect(response).toHaveValue('Private')
        await expect(dialog).toContainText('cut off at the token limit')
        await deny()
      }
      await expectRefusal(
        throughChat(page, model, sample(ask('Two')), readThenDeny, { text: 'Private', finish: 'length' }),
        -1,
        'User rejected sampling request',
      )
    })

    await test.step('with tools, over two rounds', async () => {
      const tools = [
        { name: 'weather.get', inputSchema: { type: 'object', properties: { city: { type: 'string' } } } },
      ]
      const first = ask('Weather?', { tools, toolChoice: { mode: 'required' } })
      const use = await serve(
        first,
        async () => {
          await button(dialog, 'Send to model').click()
          await dialog.getByLabel('Calls weather.get').fill('{"city":"上海"}')
          await button(dialog, 'Send to server').click()
        },
        { calls: [{ name: /weather/, arguments: { city: '北京' } }] },
      )
      expect(model.requests.at(-2).tool_choice).toBe('required')
      expect(use).toMatchObject({
        stopReason: 'toolUse',
        content: [{ type: 'tool_use', name: 'weather.get', input: { city: '上海' } }],
      })

      const asked = [...first.messages, { role: 'assistant', content: use.content }]
      const answered = {
        role: 'user',
        content: [{ type: 'tool_result', toolUseId: use.content[0].id, content: [text('Rain')] }],
      }
      const approve = async () => {
        await button(dialog, 'Send to model').click()
        await button(dialog, 'Send to server').click()
      }
      const last = await serve({ maxTokens: 200, tools, messages: [...asked, answered] }, approve, {
        text: 'It rains',
      })
      expect(model.requests.at(-2).messages.at(-1)).toMatchObject({ role: 'tool', content: 'Rain' })
      expect(last).toMatchObject({ stopReason: 'endTurn', content: text('It rains') })
      await expectRefusal(
        throughChat(page, model, sample({ maxTokens: 9, tools, messages: asked })),
        -32602,
        'Tool result missing in request',
      )
    })

    await test.step('Stop closes the dialog', async () => {
      model.reply({ calls: [sample(ask('Never answered'))] })
      await say(page, 'Once more')
      await button(page, 'Allow once').click()
      await expect(dialog).toBeVisible()
      await button(page, 'Stop').click()
      await expect(dialog).toBeHidden()
      await untilIdle(page)
      await expect(cards(page, 'sample').last()).toContainText('Stopped')
    })

    await test.step('a budget, and then a policy of refusing', async () => {
      const policy = page.getByRole('group', { name: 'fixture', exact: true })
      async function choose(name, then = async () => {}) {
        await goTo(page, 'Permissions')
        await policy.getByLabel('Using a model').selectOption({ label: name })
        await then()
        await button(page, 'Go on').click()
      }
      await choose('Allow within a budget', async () => {
        await policy.getByLabel('Requests a day').fill('1')
        await page.keyboard.press('Enter')
      })
      expect(
        await serve(ask('Free'), undefined, { text: 'Unasked', usage: { input: 30, output: 12 } }),
      ).toMatchObject({ content: text('Unasked') })
      await throughChat(page, model, sample(ask('Over')), async () => {
        await expect(dialog).toContainText('budget for today')
        await button(dialog, 'Deny').click()
      })
      await goTo(page, 'Permissions')
      await expect(policy).toContainText('Without asking today: requests 1, tokens 42')
      await choose('Always refuse')
      await expectRefusal(
        throughChat(page, model, sample(ask('Refused'))),
        -1,
        'User rejected sampling request',
      )
    })
    expect(model.exchanges.filter(({ refusal }) => refusal)).toEqual([])
  })
}
