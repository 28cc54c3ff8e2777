import { expect, onTestFinished, test, vi } from 'vitest'
import { startScriptedModel } from '../../e2e/support/scripted-model'
import { rehearse } from './rehearsal'

test.each(['openai-chat', 'openai-responses', 'anthropic'])(
  'a rehearsal on %s gets as far as the network, without the key, and no further',
  async (api) => {
    const model = await startScriptedModel({ api, otherwise: { text: 'OK' } })
    onTestFinished(() => model.close())
    const send = vi.fn(fetch)
    await rehearse({ api, baseUrl: model.baseUrl, apiKey: 'the-secret-key', models: [] }, 'm', send)
    expect(send.mock.settledResults).toMatchObject([{ type: 'rejected', value: { name: 'AbortError' } }])
    expect([...new Headers(send.mock.calls[0][1].headers)].join()).not.toContain('the-secret-key')
    expect(model.requests).toEqual([])
  },
)
