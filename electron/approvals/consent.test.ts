import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { ProblemError } from '@shared/problem'
import { createMasker } from '../config/mask'
import { createHub } from '../hub'
import { createAudit } from '../store/audit'
import { createBacklog } from '../store/backlog'
import { createChatStore } from '../store/chats'
import { openDatabase } from '../store/database'
import { createPermissionStore } from '../store/permissions'
import { createPermissions } from './permissions'
import { createQueue } from './queue'
import { createServerRequests } from './server-requests'
import { createToolRunner } from './tool-runner'
import './schema-check'

const CHATS = ['one', 'two']
const TOOLS = ['read', 'write']

const settle = async () => {
  for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate)
}

/** The real queue, rules, audit and runner, around a server and a model that do only what they are told. */
function createWorld() {
  const database = openDatabase(':memory:')
  const hub = createHub({})
  const masker = createMasker()
  for (const id of CHATS) createChatStore(database).saveChat({ id })
  const define = (version) =>
    TOOLS.map((name) => ({ name, description: version, inputSchema: { type: 'object' } }))
  const world = { hub, sent: [], modelRequests: [], define }

  const server = {
    name: 'files',
    entry: { transport: 'stdio', command: 'files', enabled: true },
    view: { state: { kind: 'ready' }, tools: define('v0') },
    settled: async () => {},
    wake: async () => {},
    callTool(tool, args, { callId, signal }) {
      const reply = Promise.withResolvers()
      signal.addEventListener('abort', () => reply.reject(signal.reason))
      world.sent.push({ callId, tool, args, version: server.view.tools[0].description, ...reply })
      return reply.promise
    },
  }
  const store = createPermissionStore(database, () => {})
  const ports = {
    queue: createQueue(hub.emit),
    permissions: createPermissions({ store, masker, servers: () => [server] }),
    audit: createAudit({ database, backlog: createBacklog(() => {}, console.error) }, masker.json, () => {}),
    running: new Map(),
  }
  const asker = createServerRequests({
    ...ports,
    emit: hub.emit,
    openUrl: async () => {},
    models: () => ({ candidates: [{ ref: 'local/model' }] }),
    streamFor: () => async (request, onUpdate) => {
      world.modelRequests.push(request.turns[0].content[0].text)
      onUpdate({ type: 'text', text: 'draft' })
      return { finish: { kind: 'complete' }, calls: [] }
    },
  })
  const runTool = createToolRunner({ ...ports, blobs: {}, server: () => server })
  return Object.assign(world, ports, { server, asker, runTool, database })
}

const sampling = (text, maxTokens = 10) => ({
  maxTokens,
  messages: [{ role: 'user', content: { type: 'text', text } }],
})
const form = { message: 'Name?', requestedSchema: { type: 'object', properties: {} } }

const decisions = [
  ...['once', 'chat', 'always'].map((scope) => ({ kind: 'allow', scope })),
  { kind: 'send-to-model' },
  { kind: 'send-to-server', text: 'final', callArguments: [] },
  { kind: 'submit', content: {} },
  ...['deny', 'apply-rules', 'answer-myself', 'regenerate', 'back', 'decline', 'cancel', 'done'].map(
    (kind) => ({ kind }),
  ),
]

const index = fc.nat(20)
const action = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({
      do: fc.constant('call'),
      chat: fc.constantFrom(...CHATS),
      tool: fc.constantFrom(...TOOLS),
    }),
  },
  { weight: 2, arbitrary: fc.record({ do: fc.constantFrom('sample', 'elicit') }) },
  {
    weight: 12,
    arbitrary: fc.record({
      do: fc.constant('decide'),
      index,
      stale: fc.nat(5),
      decision: fc.constantFrom(...decisions),
    }),
  },
  {
    weight: 3,
    arbitrary: fc.record({
      do: fc.constantFrom('stop', 'finish', 'timeout', 'disconnect', 'redefine', 'mute'),
      index,
    }),
  },
)

test('whatever the order of answers, stops, timeouts and disconnects, each request settles once and nothing runs unapproved', async () => {
  const seen = { ran: 0, byRule: 0, sampled: 0, answered: 0 }
  const script = fc.array(fc.tuple(action, fc.boolean()), { minLength: 20, maxLength: 80 })

  await fc.assert(
    fc.asyncProperty(script, async (steps) => {
      const world = createWorld()
      const { hub, server, queue, asker } = world
      const [opened, closed, jobs, accepted] = [new Map(), [], [], []]
      hub.subscribe(({ event }) => {
        if (event.type === 'request') opened.set(event.request.id, event.request)
        if (event.type === 'request-closed') closed.push(event.id)
      })

      function start(job, run) {
        const stop = new AbortController()
        const entry = { ...job, id: `job ${jobs.length}`, stop }
        entry.done = run(entry.id, stop.signal).then(
          (value) => (entry.value = value),
          (error) => (entry.error = error),
        )
        jobs.push(entry)
      }
      const pick = (list, at) => list[at % list.length]
      const pending = []
      const perform = {
        call: ({ chat, tool }) =>
          start({ kind: 'tool', chat }, (callId, signal) =>
            world.runTool({ callId, server: 'files', tool, arguments: '{}', from: { chatId: chat }, signal }),
          ),
        sample: () =>
          start({ kind: 'sampling' }, (id, signal) =>
            asker.sample(sampling(id), { server: 'files' }, signal),
          ),
        elicit: () =>
          start({ kind: 'form' }, (id, signal) =>
            asker.elicit({ ...form, message: id }, { server: 'files' }, signal),
          ),
        decide({ index: at, stale, decision }) {
          const request = pick(stale ? hub.state.requests : [...opened.values()], at)
          if (!request) return
          const edits = { model: 'local/model', systemPrompt: '', texts: [], maxTokens: 10 }
          const attempt = queue.decide(request.id, { ...decision, edits })
          pending.push(
            attempt.then(
              () => accepted.push({ request, ...decision }),
              (error) => expect(error.problem.code).toBe('request-gone'),
            ),
          )
        },
        stop: ({ index: at }) => pick(jobs, at)?.stop.abort(),
        finish: ({ index: at }) => pick(world.sent, at)?.resolve({ result: { content: [] } }),
        timeout: ({ index: at }) =>
          pick(world.sent, at)?.reject(new ProblemError({ code: 'call-timed-out' })),
        disconnect() {
          for (const call of world.sent) call.reject(new Error('Connection closed'))
          for (const job of jobs) if (job.kind !== 'tool') job.stop.abort()
        },
        redefine: ({ index: at }) => (server.view = { ...server.view, tools: world.define(`v${at % 3}`) }),
        mute: ({ index: at }) => asker.mute('files', at % 4 === 0),
      }

      for (const [step, pause] of steps) {
        perform[step.do](step)
        if (pause) await settle()
      }
      await settle()
      for (const job of jobs) job.stop.abort()
      await Promise.all([...jobs.map(({ done }) => done), ...pending])

      expect(hub.state.requests).toEqual([])
      expect(closed.toSorted()).toEqual([...opened.keys()].sort())
      expect(new Set(world.sent.map(({ callId }) => callId)).size).toBe(world.sent.length)
      expect(world.audit.list({}, 1000).filter(({ endedAt }) => endedAt === null)).toEqual([])

      for (const { callId, tool, version } of world.sent) {
        const { chat } = jobs.find(({ id }) => id === callId)
        const consents = accepted.filter(
          ({ kind, scope, request }) =>
            kind === 'allow' &&
            request.tool.name === tool &&
            request.tool.description === version &&
            (request.callId === callId ||
              scope === 'always' ||
              (scope === 'chat' && request.chatId === chat)),
        )
        expect(consents).not.toEqual([])
        expect(accepted.filter(({ kind, request }) => kind === 'deny' && request.callId === callId)).toEqual(
          [],
        )
        seen.ran++
        if (consents.every(({ request }) => request.callId !== callId)) seen.byRule++
      }

      const said = (id, kind) =>
        accepted.some(
          ({ request, ...decision }) =>
            decision.kind === kind && (request.message ?? request.params?.messages[0].content.text) === id,
        )
      for (const id of world.modelRequests) expect(said(id, 'send-to-model')).toBe(true)
      seen.sampled += world.modelRequests.length
      for (const { id, kind, value, error } of jobs) {
        if (kind === 'tool') expect(error).toBeUndefined()
        if (kind === 'form' && value?.action === 'accept') expect(said(id, 'submit')).toBe(true)
        if (kind !== 'sampling' || !value) continue
        expect([said(id, 'send-to-server'), value.content.text]).toEqual([true, 'final'])
        seen.answered++
      }
      world.database.close()
    }),
    { numRuns: 300 },
  )

  // The property would hold trivially if these paths were never reached.
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(5)
})

test('a flood is refused past the limit, as one audit record, and muting answers what already waits', async () => {
  const { asker, hub, audit } = createWorld()
  const ask = () =>
    asker.elicit(form, { server: 'files' }, new AbortController().signal).catch((error) => error.code)
  const answers = Array.from({ length: 500 }, ask)
  await settle()
  expect(hub.state.requests).toHaveLength(50)
  expect(audit.list({ outcome: 'refused' }, 10)).toMatchObject([
    { decidedBy: 'rate-limit', result: '{"refusedRequests":450}' },
  ])

  asker.mute('files', true)
  expect(await Promise.all(answers)).toEqual([
    ...Array(50).fill({ action: 'decline' }),
    ...Array(450).fill(-32000),
  ])
  await expect(
    asker.sample(sampling('hi'), { server: 'files' }, new AbortController().signal),
  ).rejects.toMatchObject({ code: -1 })
  expect(hub.state.requests).toEqual([])
})

test('requests made side by side cannot overrun a budget', async () => {
  const { asker, permissions, hub, modelRequests } = createWorld()
  permissions.setSampling('files', { kind: 'allow', budget: { requests: 10, tokens: 250 } })
  const stop = new AbortController()
  const answers = Promise.allSettled(
    ['a', 'b', 'c'].map((text) => asker.sample(sampling(text, 100), { server: 'files' }, stop.signal)),
  )
  await settle()
  expect(modelRequests).toEqual(['a', 'b'])
  expect(hub.state.requests).toMatchObject([{ reason: 'over-budget' }])
  stop.abort()
  await answers
})

test('a disk that fails during a review leaves no draft waiting for ever, and the model is not asked', async () => {
  const { asker, queue, hub, database, modelRequests } = createWorld()
  const answer = asker.sample(sampling('hi'), { server: 'files' }, new AbortController().signal)
  const decide = (decision) => queue.decide(hub.state.requests[0].id, decision)
  const draft = () => hub.state.requests[0].draft
  const edits = { model: 'local/model', systemPrompt: '', texts: [], maxTokens: 10 }
  const problem = { code: 'disk-full' }
  const run = database.run.bind(database)
  let fullTable = 'audit'
  vi.spyOn(database, 'run').mockImplementation((sql, ...values) => {
    if (fullTable && sql.includes(fullTable)) throw new ProblemError(problem)
    return run(sql, ...values)
  })

  await expect(decide({ kind: 'send-to-model', edits })).rejects.toMatchObject({ problem })
  expect(draft()).toBeUndefined()

  fullTable = 'server_policies'
  await decide({ kind: 'send-to-model', edits })
  await settle()
  expect(draft().status).toEqual({ kind: 'failed', problem })
  expect(modelRequests).toEqual([])

  fullTable = undefined
  await decide({ kind: 'regenerate' })
  await settle()
  await decide({ kind: 'send-to-server', text: draft().text, callArguments: [] })
  expect((await answer).content.text).toBe('draft')
})

test('a budget is suspended when the launch settings change', async () => {
  const { permissions, server } = createWorld()
  permissions.setSampling('files', { kind: 'allow', budget: { requests: 10, tokens: 1000 } })
  server.entry = { ...server.entry, callTimeout: 5 }
  expect(permissions.judgeSampling('files', 1)).toEqual({ kind: 'allow' })
  server.entry = { ...server.entry, command: 'other' }
  expect(permissions.judgeSampling('files', 1)).toEqual({ kind: 'ask', reason: 'launch-changed' })
})

test('a request that either of two chats may have caused is forgotten with either', async () => {
  const { asker, running, audit, database } = createWorld()
  for (const chatId of CHATS) running.set(chatId, { server: 'files', tool: 'read', chatId })
  await asker.elicit(form, { server: 'files' }, AbortSignal.abort()).catch(() => {})
  expect(audit.list({}, 9)).toMatchObject([{ chatId: null }])
  createChatStore(database).remove('two')
  expect(audit.list({}, 9)).toEqual([])
})
