import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { parse } from 'jsonc-parser'
import { readRecord } from '../../fixtures/launch'
import { invoke } from '../../support/calls'
import { expect } from '../../support/chat'
import { conversation, save } from '../../support/transfer/samples'
import { chooseFile, query } from './running-app'

/*
 * Each activity keeps the app busy with one kind of work until it is killed. `run` calls `begun` once that work
 * is under way, and `check` runs after every restart.
 */

export const COMMENT = '// Written by hand'

async function* words() {
  for (let count = 0; count < 1000; count++) yield await delay(10, `word${count} 词 `)
}

/** Sends `text` in a new chat, and again whenever the answer ends. */
async function converse({ page, witness }, text, onEvent) {
  let ended
  const opened = new Promise((resolve) => {
    witness.onEvent = (event) => {
      if (event.type === 'chat-opened') resolve(event.chatId)
      if (event.type === 'run' && !event.run) ended?.()
      onEvent(event)
    }
  })
  await invoke(page, 'chat.new')
  for (const chatId = await opened; ;) {
    const answered = new Promise((resolve) => (ended = resolve))
    await invoke(page, 'chat.send', { chatId, text })
    await answered
  }
}

export const streaming = () => ({
  step: () => ({ text: words() }),
  run: (launch, begun) => converse(launch, 'streaming', ({ type }) => type === 'delta' && begun()),
})

/** The server keeps its own `ledger` of the calls that reached it. */
export function toolCalls({ home, ledger, random }) {
  const approved = new Set()
  let count = 0
  const call = (name, more) => ({ name, arguments: { ...more, token: `token-${count++}` } })
  const tokenOf = ({ wire }) => JSON.parse(wire.arguments).token
  const form = { message: 'Name?', requestedSchema: { type: 'object', properties: {} } }
  const sample = { maxTokens: 9, messages: [{ role: 'user', content: { type: 'text', text: 'Hi' } }] }
  const plans = {
    tools: () => [
      call(/echo/, { text: '好' }),
      call(/slow/, { ms: random(200) }),
      call(/big/, { megabytes: 0.125 }),
    ],
    dialogs: () => [random(2) ? call(/elicit/, { params: form }) : call(/sample/, { params: sample })],
  }

  async function decide({ page, witness }, { id, kind, callId, draft }) {
    await delay(random(kind === 'tool' ? 40 : 400))
    const decisions = {
      tool: random(4) ? { kind: 'allow', scope: 'once' } : { kind: 'deny' },
      form: { kind: 'submit', content: {} },
      sampling: draft
        ? { kind: 'send-to-server', text: 'Hello', callArguments: [] }
        : { kind: 'answer-myself' },
    }
    if (decisions[kind].kind === 'allow') approved.add(tokenOf(witness.calls.get(callId)))
    await invoke(page, 'requests.decide', { id, decision: decisions[kind] })
  }

  async function check({ app, storedCalls }) {
    const ran = readRecord(ledger).flatMap((line) => line.arguments?.token ?? [])
    expect(ran, 'no call ran twice').toEqual([...new Set(ran)])
    expect(
      ran.filter((token) => !approved.has(token)),
      'none ran unapproved',
    ).toEqual([])
    const [audit] = await query(app, home, "SELECT request ->> '$.token' AS token, id, outcome FROM audit")
    const outcomes = new Map(audit.map(({ id, outcome }) => [id, outcome]))
    const told = new Map(storedCalls.map((made) => [tokenOf(made), [made.state.kind, outcomes.get(made.id)]]))
    const hidden = ran.filter(
      (token) => !told.get(token)?.every((kind) => kind === 'done' || kind === 'unknown'),
    )
    expect(
      hidden.map((token) => [token, told.get(token)]),
      'the chat and the audit admit to each',
    ).toEqual([])
    for (const { state } of storedCalls)
      for (const { whole } of state.output?.parts.filter((part) => part.whole) ?? [])
        expect(readFileSync(join(home, 'blobs', whole.blob))).toHaveLength(whole.length)
  }

  const activity = (name, begins) => ({
    step: () => ({ calls: plans[name]() }),
    run: (launch, begun) =>
      converse(launch, name, ({ type, request }) => {
        if (type !== 'request') return
        if (begins(request)) begun()
        decide(launch, request).catch((error) => launch.fail(error))
      }),
  })
  return {
    tools: { ...activity('tools', () => true), check },
    dialogs: activity('dialogs', ({ kind }) => kind !== 'tool'),
  }
}

/** Writes a rising number into `settings.json`, `mcp.json` and, as a secret, `secrets.json`. */
export function configWrites({ home }) {
  let [tried, saved] = [0, 0]

  function read(name) {
    const [text, errors] = [readFileSync(join(home, name), 'utf8'), []]
    const value = parse(text, errors)
    expect({ errors, isKept: name === 'secrets.json' || text.includes(COMMENT) }).toEqual({
      errors: [],
      isKept: true,
    })
    return value
  }

  return {
    async run({ page }, begun) {
      await invoke(page, 'secrets.keepIn', 'file')
      for (; ; saved = tried, begun()) {
        const env = { API_KEY: `sk-0123456789abcdefghij-${++tried}` }
        const entry = { transport: 'stdio', command: 'none', args: [String(tried)], env, enabled: false }
        const before = read('mcp.json').mcpServers.edited
        const previous = before && { name: 'edited', entry: { ...entry, args: before.args, env: before.env } }
        await Promise.all([
          invoke(page, 'settings.update', { pypiMirror: `http://127.0.0.1/${tried}` }),
          invoke(page, 'servers.save', { name: 'edited', entry, previous }),
        ])
      }
    },
    check() {
      const [{ pypiMirror }, { mcpServers }] = [read('settings.json'), read('mcp.json')]
      if (!saved) return
      const { args, env } = mcpServers.edited
      for (const number of [args[0], pypiMirror.split('/').at(-1)])
        expect([saved, tried]).toContain(Number(number))
      expect(read('secrets.json')[/secret:(.+)\}/.exec(env.API_KEY)[1]].plain).toMatch(
        new RegExp(`-${args[0]}$`),
      )
    },
  }
}

const [CHATS, MESSAGES] = [3, 60]

/** An import that was cut short is finished by running it again, and then has each message once. */
export function imports({ home, scratch }) {
  let [tried, saved] = [0, 0]

  async function take({ app, page }, begun = () => {}) {
    const nodes = Array.from({ length: MESSAGES }, (_, at) => [
      `m${at}`,
      at ? `m${at - 1}` : 'root',
      at % 2 ? 'assistant' : 'user',
      `imported ${'导入的文字 '.repeat(20)}`,
    ])
    const chats = Array.from({ length: CHATS }, (_, at) => conversation(`${tried}-${at}`, 'Imported', nodes))
    await chooseFile(app, save(join(scratch, 'conversations.json'), chats))
    await invoke(page, 'transfer.open', {})
    begun()
    await invoke(page, 'transfer.apply', { providers: [], servers: [] })
    saved = tried
  }

  return {
    span: 500,
    async run(launch, begun) {
      for (tried++; ; tried++) await take(launch, begun)
    },
    async check(launch) {
      if (saved < tried) await take(launch)
      const [counts] = await query(
        launch.app,
        home,
        `SELECT count(*) AS messages, max(messages.id = chats.body ->> '$.leafId') AS hasLeaf
         FROM chats JOIN messages ON chat_id = chats.id WHERE chats.body ->> '$.title' = 'Imported' GROUP BY chats.id`,
      )
      expect(counts).toEqual(Array(saved * CHATS).fill({ messages: MESSAGES, hasLeaf: 1 }))
    },
  }
}
