import { expect, onTestFinished } from 'vitest'
import { answerMcp, serveHttp } from '../fixtures/plain-http'
import { openChat } from './agent-harness'

const ORIGIN = 'https://tools.example'
export const ADDRESS = `${ORIGIN}/mcp`
export const TOKEN = 'tok-very-secret-0123'
export const read = { server: 'docs', name: 'read', arguments: { page: 1 } }

export const ofType = (items, type) => items.filter((item) => item.type === type)

/** A chat whose server `docs` has a made-up public name, which leads to a mock on this computer. */
export async function setUp(api, { chosen = ADDRESS, headers, preset, ...options } = {}) {
  const server = await serveHttp((request, response) => answerMcp(request, response))
  onTestFinished(server.close)
  /** Whether each request to the model went over a `new` connection or a `reused` one. */
  const connections = []
  const createFetch = (_proxy, kind) => (url, init) => {
    if (!String(url).startsWith(ORIGIN)) connections.push(kind)
    return fetch(String(url).replace(ORIGIN, server.origin), init)
  }
  const docs = { type: 'http', url: ADDRESS, headers: { Authorization: `Bearer ${TOKEN}`, ...headers } }
  const chat = await openChat({ api, servers: { docs }, createFetch, ...options })
  const switchTo = (draft) =>
    chat.call('providers.save', {
      id: 'local',
      draft: { savedId: 'local', models: ['m'], keys: [], headers: [], ...draft },
    })
  await switchTo({
    api,
    baseUrl: chat.model.baseUrl,
    preset: preset ?? (api === 'anthropic' ? api : 'openai'),
  })
  const choose = (runByProvider) =>
    chat.call('servers.setOptions', { server: 'docs', options: { runByProvider } })
  if (chosen) await choose(chosen)
  const calls = () => chat.messages.flatMap((message) => message.calls ?? [])
  const states = () =>
    calls()
      .filter(({ runBy }) => runBy)
      .map(({ state }) => state.kind)
  const audit = async () => (await chat.call('audit.list', { filter: {}, limit: 100 })).records
  const last = () => chat.model.requests.at(-1)
  onTestFinished(() => expect(chat.model.exchanges.filter(({ refusal }) => refusal)).toEqual([]))
  return { chat, model: chat.model, server, connections, switchTo, choose, calls, states, audit, last }
}

/** With `read` always allowed, which took one call from here. */
export async function withConnector(options) {
  const context = await setUp('anthropic', options)
  const { chat } = context
  chat.decide = () => ({ kind: 'allow', scope: 'always' })
  await chat.say('Read', { calls: [{ name: 'docs__read' }] }, { text: 'Read.' })
  chat.decide = () => ({ kind: 'allow', scope: 'chat' })
  return context
}
