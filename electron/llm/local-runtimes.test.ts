import { expect, onTestFinished, test } from 'vitest'
import { startScriptedModel } from '../../e2e/support/scripted-model'
import { configureModels } from './configured-models'
import { createModels } from './models'

test.each([true, false])(
  'a llama.cpp template that supports tools (%s) decides how they are offered',
  async (supported) => {
    const server = await startScriptedModel({ otherwise: { text: 'OK' } })
    onTestFinished(server.close)
    const models = createModels({
      expand: async (text) => text,
      fetch: async (url, init) =>
        String(url).endsWith('/props')
          ? Response.json({ chat_template_caps: { supports_tools: supported } })
          : fetch(url, init),
    })
    const stream = models.stream(
      'local',
      { api: 'openai-chat', baseUrl: server.baseUrl, preset: 'llamacpp', models: [] },
      'small',
    )
    const request = {
      turns: [{ role: 'user', content: [{ type: 'text', text: 'Hi' }] }],
      tools: [{ name: 'weather', inputSchema: { type: 'object' } }],
    }
    await stream(request, () => {}, new AbortController().signal)
    const [{ tools, messages }] = server.requests
    expect([Boolean(tools), JSON.stringify(messages).includes('weather')]).toEqual([supported, !supported])
  },
)

test('a model at Ollama has the context that it was loaded with, unless the user set one', async () => {
  const server = await startScriptedModel({ otherwise: { text: 'OK' } })
  onTestFinished(server.close)
  const local = {
    api: 'openai-chat',
    baseUrl: server.baseUrl,
    preset: 'ollama',
    modelSettings: { set: { contextSize: 9000 } },
  }
  let size = 4096
  const loaded = () => ['set:latest', 'small:latest'].map((name) => ({ name, context_length: size }))
  const models = configureModels(
    { current: { providers: { local } } },
    {
      expand: async (text) => text,
      fetch: async (url, init) =>
        String(url).endsWith('/api/ps') ? Response.json({ models: loaded() }) : fetch(url, init),
    },
  )
  async function sizeAfterAnswer(ref) {
    const request = { turns: [{ role: 'user', content: [{ type: 'text', text: 'Hi' }] }], tools: [] }
    await models.streamFor(ref)(request, () => {}, new AbortController().signal)
    return models.profileOf(ref).contextSize
  }

  expect(await sizeAfterAnswer('local/small')).toBe(4096)
  size = 32_768
  expect(await sizeAfterAnswer('local/small')).toBe(32_768)
  expect(await sizeAfterAnswer('local/set')).toBe(9000)
  expect(await sizeAfterAnswer('local/cloud')).toBeUndefined()
})
