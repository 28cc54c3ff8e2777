import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { ProblemError } from '@shared/problem'
import { createHost } from '../../electron/host'
import { temporaryFolder } from '../fixtures/harness'
import { startScriptedModel } from './scripted-model'

export const OVERFLOW = { status: 400, body: { error: { message: 'maximum context length exceeded' } } }

export const isSummaryRequest = (body) => body.messages[0].content.startsWith('You summarise')
export const toolNames = (body) => (body.tools ?? []).map((tool) => tool.function.name)
export const lastResult = (body) => body.messages.findLast(({ role }) => role === 'tool').content

/** The whole host without a window: a real database, real servers and a strict provider over HTTP. */
export async function openChat({ servers = {}, contextSize, createFetch = () => fetch, ...options } = {}) {
  const model = await startScriptedModel(options)
  const home = temporaryFolder()
  const local = {
    baseUrl: model.baseUrl,
    preset: options.imitate,
    models: ['m'],
    modelSettings: { m: { contextSize } },
  }
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ providers: { local } }))
  writeFileSync(join(home, 'mcp.json'), JSON.stringify({ mcpServers: servers }))
  const logged = []
  let host

  async function call(name, input) {
    const answer = await host.call(name, input)
    if (!answer.ok) throw new ProblemError(answer.problem)
    return answer.value
  }

  async function open() {
    host = createHost({
      home,
      version: '1.0.0',
      systemLanguage: 'en',
      keychain: { available: async () => false },
      createFetch,
      log: (line) => logged.push(line),
    })
    host.restore()
    host.hub.subscribe(({ event }) => {
      if (event?.type !== 'request') return
      chat.asked.push(event.request)
      const decision = chat.decide(event.request)
      if (decision) setImmediate(() => void call('requests.decide', { id: event.request.id, decision }))
    })
    await call('app.drawn')
    await Promise.all(host.servers.list().map((server) => server.settled()))
  }

  const chat = {
    model,
    call,
    asked: [],
    decide: (_request) => ({ kind: 'allow', scope: 'once' }),
    get host() {
      return host
    },
    get id() {
      return host.hub.state.openChatId
    },
    get messages() {
      return host.hub.state.transcripts[chat.id]
    },
    idle: () => expect.poll(() => host.hub.state.runs, { interval: 5 }).toEqual({}),
    start: (text) => call('chat.send', { chatId: chat.id, text }),
    /** Sends a message, has the model play `steps`, and gives the last message once the run has ended. */
    async say(text, ...steps) {
      model.reply(...steps)
      await chat.start(text)
      await chat.idle()
      expect(logged).toEqual([])
      return chat.messages.at(-1)
    },
    async restart() {
      await host.close()
      await open()
    },
  }
  await open()
  onTestFinished(() => Promise.all([host.close(), model.close()]))
  return chat
}
