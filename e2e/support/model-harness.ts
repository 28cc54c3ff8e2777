import type { Provider } from '@shared/provider'
import { onTestFinished } from 'vitest'
import { createModels } from '../../electron/llm/models'
import type {
  AnsweredCall,
  ModelRequest,
  Part,
  StreamUpdate,
  ToolSpec,
  Turn,
} from '../../electron/llm/stream'
import { startScriptedModel } from './scripted-model'

type Options = NonNullable<Parameters<typeof startScriptedModel>[0]> & {
  model?: string
  provider?: Partial<Provider>
  ports?: Partial<Parameters<typeof createModels>[0]>
}

export const text = (words: string): Part => ({ type: 'text', text: words })
export const image: Part = { type: 'image', mimeType: 'image/png', data: 'iVBORw0KGgo=' }
export const user = (words: string): Turn => ({ role: 'user', content: [text(words)] })

export function tool(name: string, inputSchema: ToolSpec['inputSchema'] = { type: 'object' }): ToolSpec {
  return { name, description: `Runs ${name}`, inputSchema }
}

export function answered(call: Partial<AnsweredCall> = {}, content = [text('sunny')]): AnsweredCall {
  return { id: 'call_a', name: 'weather', arguments: '{}', result: { content, isError: false }, ...call }
}

export const assistant = (fields: object): Turn => ({ role: 'assistant', text: '', calls: [], ...fields })

/** The real model layer, set up for a scripted provider that lasts until the test ends. */
export async function connect({ model = 'some-model', provider: settings, ports, ...options }: Options = {}) {
  const server = await startScriptedModel({ otherwise: { text: 'OK' }, ...options })
  onTestFinished(() => server.close())
  const provider: Provider = {
    api: options.api ?? (options.imitate === 'anthropic' ? 'anthropic' : 'openai-chat'),
    baseUrl: server.baseUrl,
    preset: options.imitate,
    models: [model],
    ...settings,
  }
  const models = createModels({ fetch, expand: (value) => Promise.resolve(value), ...ports })

  async function ask(
    request: Partial<ModelRequest> = {},
    watch?: (update: StreamUpdate, stop: () => void) => void,
  ) {
    const updates: StreamUpdate[] = []
    const controller = new AbortController()
    const reply = await models.stream('test', provider, model)(
      { turns: [user('Hello')], tools: [], ...request },
      (update) => {
        updates.push(update)
        watch?.(update, () => controller.abort())
      },
      controller.signal,
    )
    const joined = (type: 'text' | 'reasoning') =>
      updates.map((update) => (update.type === type ? update.text : '')).join('')
    const streamed = { text: joined('text'), reasoning: joined('reasoning') }
    return {
      ...reply,
      ...streamed,
      problem: reply.finish.kind === 'failed' ? reply.finish.problem : undefined,
      retries: updates.filter((update) => update.type === 'retry'),
      /** This answer as history: stored as JSON, with a result for each call. */
      turn: assistant(
        JSON.parse(
          JSON.stringify({
            ...streamed,
            model: `test/${model}`,
            opaque: reply.opaque,
            calls: reply.calls.map((call) => answered(call)),
          }),
        ),
      ),
    }
  }

  return { server, provider, models, ask }
}
