import { createRequire } from 'node:module'
import { join } from 'node:path'
import { root } from '../scripts/steps/folders.mjs'
import { button, expect, say, settingsFor, test, untilIdle } from './support/chat'
import { gate } from './support/gate'
import { startScriptedModel } from './support/scripted-model'

const APIS = ['openai-chat', 'openai-responses', 'anthropic']

const choose = (page, ref) => page.getByRole('combobox', { name: 'Model', exact: true }).selectOption(ref)
const last = (page) => page.getByRole('article').last()

async function untilAnswer(page, text) {
  await expect(last(page)).toContainText(text)
  await untilIdle(page)
}

/** Where each API carries an image, with the first bytes of a PNG. */
const imageParts = {
  'openai-chat': '"image_url":{"url":"data:image/png;base64,iVBOR',
  'openai-responses': '"type":"input_image","image_url":"data:image/png;base64,iVBOR',
  anthropic: '"media_type":"image/png","data":"iVBOR',
}

test('one chat moves through every wire API, with tools and their images', async ({ parley }) => {
  const models = await Promise.all(APIS.map((api) => startScriptedModel({ api, apiKey: `key-${api}` })))
  try {
    const providers = APIS.map((api, index) => [
      api,
      {
        api,
        baseUrl: models[index].baseUrl,
        apiKey: `key-${api}`,
        models: ['m'],
        modelSettings: { m: { vision: true } },
      },
    ])
    const everything = createRequire(join(root, 'package.json')).resolve(
      '@modelcontextprotocol/server-everything/dist/index.js',
    )
    const { page } = await parley.launch({
      settings: { language: 'en', providers: Object.fromEntries(providers) },
      mcp: { everything: { command: process.execPath, args: [everything] } },
    })
    await expect(page.getByRole('button', { name: /Tools: [1-9]/ })).toBeVisible()

    for (const [index, api] of APIS.entries()) {
      const model = models[index]
      model.reply(
        { reasoning: `Thought of ${api}.`, calls: [{ name: /tiny.image/ }] },
        { text: `Seen on ${api}.` },
      )
      await choose(page, `${api}/m`)
      await say(page, 'Show me')
      await button(page, 'Allow once').click()
      await untilAnswer(page, `Seen on ${api}.`)
      await expect(last(page)).toContainText('20 in · 10 out')

      expect(model.exchanges.map(({ refusal }) => refusal)).toEqual([undefined, undefined])
      const sent = JSON.stringify(model.requests[1])
      expect(sent.split(imageParts[api]).length - 1).toBe(index + 1)
      expect(sent.split('iVBOR').length - 1).toBe(index + 1)
      for (const earlier of APIS.slice(0, index)) {
        expect(sent).toContain(`Seen on ${earlier}.`)
        expect(sent).not.toContain(`Thought of ${earlier}.`)
      }
    }
  } finally {
    await Promise.all(models.map((model) => model.close()))
  }
})

test('prompted tools ask first, and retries repeat no tool', async ({ parley, model, fixtureServer }) => {
  const server = await fixtureServer()
  const local = {
    baseUrl: model.baseUrl,
    models: ['qwen3', 'plain'],
    modelSettings: { plain: { tools: 'prompted' } },
  }
  const { page } = await parley.launch({
    settings: settingsFor(model, { providers: { local } }),
    mcp: { fixture: server.entry },
  })
  await expect(page.getByRole('button', { name: /Tools: [1-9]/ })).toBeVisible()

  await test.step('a retry is shown and can be stopped', async () => {
    model.reply(
      { calls: [{ name: /echo/, arguments: { text: 'once' } }] },
      { status: 429, headers: { 'retry-after': '250' }, body: { error: { message: 'Slow down' } } },
    )
    await say(page, 'Echo')
    await button(page, 'Allow once').click()
    await expect(page.getByText(/Trying again.*is limiting your requests/)).toBeVisible()
    await button(page, 'Stop').click()
    await untilIdle(page)
    expect(model.requests).toHaveLength(2)

    model.reply({ status: 503, headers: { 'retry-after': '0' }, body: {} }, { text: 'Recovered.' })
    await button(page, 'Retry').click()
    await untilAnswer(page, 'Recovered.')
    expect(model.requests[3].messages.at(-1)).toMatchObject({ role: 'tool', content: 'once' })
    expect(server.received()).toHaveLength(1)
  })

  for (const cut of [true, 'reset']) {
    await test.step(`a stream that is cut (${cut}) is kept, marked and retried`, async () => {
      const { opened, open } = gate()
      model.reply({ text: 'Half an ans', hold: opened, cut }, { text: 'A whole answer.' })
      await say(page, 'Tell me')
      await expect(last(page)).toContainText('Half an ans')
      open()
      await expect(last(page).getByRole('alert')).toContainText('broke off before its end')
      await expect(last(page)).toContainText('Half an ans')
      await button(page, 'Retry').click()
      await untilAnswer(page, 'A whole answer.')
    })
  }

  await choose(page, 'local/plain')
  const name = model.requests[0].tools.find((tool) => /echo/.test(tool.function.name)).function.name
  for (const [decision, calls] of [
    ['Deny', 1],
    ['Allow once', 2],
  ]) {
    const text = ['<tool_', `call>${JSON.stringify({ name, arguments: { text: 'in words' } })}</tool_call>`]
    model.reply({ text }, { text: `After ${decision}.` })
    await say(page, 'Echo in words')
    await button(page, decision).click()
    await untilAnswer(page, `After ${decision}.`)
    expect(server.received()).toHaveLength(calls)
  }
  expect(model.requests.at(-1).tools).toBeUndefined()
  expect(model.requests.at(-1).messages.at(-1).content).toMatch(/<tool_result.*\nin words/)
  await expect(page.getByRole('log')).not.toContainText('tool_call')
})

test('a chat names a wrong key, address or model, and keeps the message', async ({ parley }) => {
  const model = await startScriptedModel({
    apiKey: 'right-key',
    models: ['m'],
    otherwise: { text: 'At last.' },
  })
  try {
    const right = { baseUrl: model.baseUrl, apiKey: 'right-key', models: ['m', 'typo'] }
    const providers = {
      right,
      key: { ...right, apiKey: 'wrong-key' },
      address: { ...right, baseUrl: `${model.baseUrl}/oops` },
    }
    const { page } = await parley.launch({ settings: { language: 'en', providers } })
    for (const [ref, cause] of [
      ['key/m', 'rejected the API key'],
      ['address/m', `no such API at ${model.baseUrl}/oops/chat/completions`],
      ['right/typo', 'has no model “typo”'],
    ]) {
      await choose(page, ref)
      await say(page, `Asked of ${ref}`)
      await expect(last(page).getByRole('alert')).toContainText(cause)
      await expect(page.getByRole('log')).toContainText(`Asked of ${ref}`)
      await expect(page.getByRole('log')).not.toContainText('wrong-key')
    }
    await choose(page, 'right/m')
    await button(page, 'Retry').click()
    await untilAnswer(page, 'At last.')
    expect(JSON.stringify(model.requests.at(-1).messages.at(-1))).toContain('Asked of right/typo')
  } finally {
    await model.close()
  }
})
