import { expect, onTestFinished, test } from 'vitest'
import { startScriptedModel } from '../../e2e/support/scripted-model'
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
