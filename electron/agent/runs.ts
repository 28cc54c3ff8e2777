import { randomUUID } from 'node:crypto'
import { branchOf, columnOf } from '@shared/branches'
import { offersServer } from '@shared/chat'
import { DEFAULT_MAX_STEPS, type Column, type Message, type OutputPart, type RunState } from '@shared/message'
import { currentModel } from '@shared/model-choice'
import type { ModelProfile } from '@shared/model-profile'
import { ProblemError, toProblem, type Problem } from '@shared/problem'
import type { RunTool } from '../approvals/tool-runner'
import type { Hub } from '../hub'
import type { StreamModel } from '../llm/stream'
import type { Server } from '../mcp/servers'
import type { ChatList } from '../store/chat-list'
import { cutShort, type Journal } from '../store/journal'
import { createCatalogs } from './catalog'
import { openContext } from './chat-context'
import { compactNow, runLoop } from './loop'
import { approvingWhileOffered, offer, offeringOnly } from './offer'
import type { Draft } from './prompt-turns'
import type { Run } from './run'

/** Milliseconds that a message waits for servers that are still starting. */
const SERVER_WAIT = 10_000

interface Ports {
  hub: Hub
  chats: Pick<ChatList, 'setupOf' | 'transcripts'>
  journal: Journal
  servers(): Server[]
  /** A message can come before the window has said that it is drawn. */
  startServers(): void
  streamFor(model: string): StreamModel
  runTool: RunTool
  providerRun: Run['providerRun']
  profileOf(model: string): ModelProfile
  blobs: Run['blobs']
  /** Called while the chat's transcript is still at hand. */
  onAnswered(chatId: string): void
  log(error: unknown): void
}

interface Plan {
  /** The branch that the answers follow. It saves whatever it adds. */
  prepare(branch: Message[]): Message[]
  /** Who answers, if not the chat's own model. */
  lanes?: Lane[]
  work?: typeof runLoop
}

type Lane = Pick<Run, 'model' | 'column'>

export type Runs = ReturnType<typeof createRuns>

const isStarting = ({ view }: Server) => view.state.kind === 'starting' || view.state.kind === 'restarting'

/** At most one run per chat, with a loop for each model that it asks, and any number of chats at once. */
export function createRuns(ports: Ports) {
  const { hub, chats, journal, servers, streamFor, profileOf, runTool, blobs, log } = ports
  const catalogOf = createCatalogs()
  const active = new Map<
    string,
    { stop: AbortController; skipWaiting: AbortController; done: Promise<void> }
  >()
  function offered(chatId: string) {
    const setup = chats.setupOf(chatId)
    return servers().filter(({ name }) => setup && offersServer(setup, name))
  }
  const report = (chatId: string, run: RunState | null) => hub.emit({ type: 'run', chatId, run })

  async function waitForServers(chatId: string, ...signals: AbortSignal[]): Promise<Problem[]> {
    const starting = () => offered(chatId).filter(isStarting)
    const names = () => starting().map(({ name }) => name)
    if (!starting().length) return []
    const patience = new AbortController()
    const timer = setTimeout(() => patience.abort(), SERVER_WAIT)
    const signal = AbortSignal.any([...signals, patience.signal])
    const showWaiting = () =>
      names().length && report(chatId, { kind: 'waiting-for-servers', servers: names() })
    showWaiting()
    await Promise.all(starting().map((server) => server.settled(signal).then(showWaiting)))
    clearTimeout(timer)
    return names().length ? [{ code: 'servers-not-ready', values: { servers: names().join(', ') } }] : []
  }

  function showFailure(chatId: string, column: Column | undefined, error: unknown) {
    log(error)
    const last = hub.state.transcripts[chatId]?.findLast((step) => !column || columnOf(step) === column)
    if (last?.role === 'assistant') journal.update(cutShort(last, toProblem(error)))
  }

  function lookUp(chatId: string) {
    const setup = chats.setupOf(chatId)
    if (!hub.state.transcripts[chatId] || !setup) throw new ProblemError({ code: 'chat-gone' })
    return { setup, model: currentModel(hub.state.settings, setup.model) }
  }

  const branchTo = (chatId: string, leafId = lookUp(chatId).setup.leafId) =>
    branchOf(chats.transcripts.whole(chatId), leafId)

  const contextOf = (chatId: string, model: string, history: Message[]) =>
    openContext({
      model,
      history,
      setup: chats.setupOf(chatId),
      profile: profileOf(model),
      readBlob: blobs.read,
      catalog() {
        const setup = chats.setupOf(chatId) ?? {}
        return catalogOf(offered(chatId).map((server) => offer(server, setup)))
      },
    })

  function measure(chatId: string) {
    const { model = '' } = lookUp(chatId)
    return contextOf(chatId, model, branchTo(chatId)).measure()
  }

  function sideBySide(chatId: string): Lane[] | undefined {
    const { setup, model } = lookUp(chatId)
    const models = model ? [...new Set([model, ...(setup.alongside ?? [])])] : []
    const comparison = randomUUID()
    if (models.length < 2) return undefined
    return models.map((ref, index) => ({ model: ref, column: { comparison, index } }))
  }

  function start(chatId: string, { prepare, work = runLoop, ...plan }: Plan) {
    const { settings } = hub.state
    const { model } = lookUp(chatId)
    if (active.has(chatId)) throw new ProblemError({ code: 'chat-busy' })
    const lanes = plan.lanes ?? (model ? [{ model }] : [])
    if (!lanes.length) throw new ProblemError(settings.problem ?? { code: 'no-model' })

    ports.startServers()
    const history = prepare(branchTo(chatId))
    const [stop, skipWaiting] = [new AbortController(), new AbortController()]
    const maxSteps = settings.maxSteps ?? DEFAULT_MAX_STEPS
    const setup = () => chats.setupOf(chatId)
    const providerRun = approvingWhileOffered(ports.providerRun, setup)

    async function answer(lane: Lane, beside: boolean, notes: Problem[]) {
      try {
        await work({
          ...{ chatId, maxSteps, notes, runTool, providerRun, blobs, ...lane },
          context: contextOf(chatId, lane.model, history),
          journal: { ...journal, add: (message) => journal.add(message, { beside }) },
          signal: stop.signal,
          stream: offeringOnly(streamFor(lane.model), setup),
          report: (run) => report(chatId, run),
        })
      } catch (error) {
        showFailure(chatId, lane.column, error)
      }
    }

    report(chatId, { kind: 'working', step: 1, limit: maxSteps })
    const done = waitForServers(chatId, stop.signal, skipWaiting.signal)
      .then((notes) => Promise.all(lanes.map((lane, at) => answer(lane, at > 0, notes))))
      .then(() => ports.onAnswered(chatId))
      .catch(log)
      .finally(() => {
        stop.abort()
        active.delete(chatId)
        report(chatId, null)
      })
    active.set(chatId, { stop, skipWaiting, done })
  }

  function append(chatId: string, branch: Message[], drafts: Draft[], model = ''): Message[] {
    const history = [...branch]
    for (const { role, ...content } of drafts) {
      const said = {
        id: randomUUID(),
        chatId,
        parentId: history.at(-1)?.id ?? null,
        createdAt: Date.now(),
        ...content,
      }
      const message: Message =
        role === 'user'
          ? { role, ...said }
          : { role, ...said, model, reasoning: '', calls: [], status: { kind: 'complete' } }
      journal.add(message)
      history.push(message)
    }
    return history
  }

  async function stopRun(chatId: string) {
    const run = active.get(chatId)
    run?.stop.abort()
    await run?.done
  }

  return {
    send: (chatId: string, text: string, attachments?: OutputPart[]) =>
      start(chatId, {
        prepare: (branch) => append(chatId, branch, [{ role: 'user', text, attachments }]),
        lanes: sideBySide(chatId),
      }),
    /** `source` stands in for the model in the prompt's own answers. One that ends with such an answer asks nothing. */
    sendPrompt: (chatId: string, source: string, drafts: Draft[]) =>
      start(chatId, {
        prepare: (branch) => append(chatId, branch, drafts, source),
        lanes: sideBySide(chatId),
        work: drafts.at(-1)?.role === 'user' ? runLoop : async () => {},
      }),
    /** Sends other words, with the same attachments, as a sibling of the person's message. */
    edit: (chatId: string, messageId: string, text: string) =>
      start(chatId, {
        prepare(branch) {
          const at = branch.findLastIndex(({ id, role }) => id === messageId && role === 'user')
          if (at < 0) throw new ProblemError({ code: 'message-gone' })
          const attachments = branch[at]?.attachments
          if (!text && !attachments?.length) throw new ProblemError({ code: 'input-invalid' })
          return append(chatId, branch.slice(0, at), [{ role: 'user', text, attachments }])
        },
        lanes: sideBySide(chatId),
      }),
    /** Answers again the message that led to this step, which may be in any column. */
    regenerate: (chatId: string, messageId: string, model?: string) =>
      start(chatId, {
        prepare() {
          const steps = branchTo(chatId, messageId)
          const question = steps.findLastIndex(({ role }) => role === 'user')
          if (question < 0) throw new ProblemError({ code: 'message-gone' })
          return steps.slice(0, question + 1)
        },
        lanes: model ? [{ model }] : undefined,
      }),
    resume(chatId: string) {
      const last = branchTo(chatId).at(-1)
      if (!last) throw new ProblemError({ code: 'chat-gone' })
      const answer = last.role === 'assistant' ? last : undefined
      // An attempt that produced nothing gives way to the new one. One that wrote something stays.
      const isEmpty = answer && !answer.text && !answer.calls.length
      start(chatId, {
        prepare: (branch) => (isEmpty ? branch.slice(0, -1) : branch),
        lanes: answer?.column && [{ model: answer.model, column: answer.column }],
      })
    },
    measure,
    compact(chatId: string) {
      if (!measure(chatId).canCompact) throw new ProblemError({ code: 'nothing-to-compact' })
      start(chatId, { prepare: (branch) => branch, work: compactNow })
    },
    skipWaiting: (chatId: string) => active.get(chatId)?.skipWaiting.abort(),
    stop: stopRun,
    stopAll: () => Promise.all([...active.keys()].map(stopRun)),
  }
}
