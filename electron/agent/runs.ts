import { randomUUID } from 'node:crypto'
import { DEFAULT_MAX_STEPS, type Chat, type Message, type OutputPart, type RunState } from '@shared/message'
import { currentModel } from '@shared/model-choice'
import type { ModelProfile } from '@shared/model-profile'
import { ProblemError, toProblem, type Problem } from '@shared/problem'
import { isAsleep, offers } from '@shared/server'
import type { RunTool } from '../approvals/tool-runner'
import type { Hub } from '../hub'
import type { StreamModel } from '../llm/stream'
import type { Server } from '../mcp/servers'
import { cutShort, type Journal } from '../store/journal'
import { createCatalogs, type OfferedServer } from './catalog'
import { openContext } from './chat-context'
import { compactNow, runLoop } from './loop'
import type { Draft } from './prompt-turns'
import type { Run } from './run'

/** Milliseconds that a message waits for servers that are still starting. */
const SERVER_WAIT = 10_000

interface Ports {
  hub: Hub
  journal: Journal
  servers(): Server[]
  streamFor(model: string): StreamModel
  runTool: RunTool
  providerRun: Run['providerRun']
  profileOf(model: string): ModelProfile
  blobs: Run['blobs']
  log(error: unknown): void
}

export type Runs = ReturnType<typeof createRuns>

const isStarting = ({ view }: Server) => view.state.kind === 'starting' || view.state.kind === 'restarting'

const offer = (server: Server): OfferedServer => ({
  view: server.view,
  disabledTools: server.entry.disabledTools,
  ...(offers(server.view, 'resources') && {
    resources: {
      isAsleep: () => isAsleep(server.view),
      list: (signal) =>
        server.use(signal, ({ catalog }, seconds) => catalog.list('resources', { signal, seconds })),
    },
  }),
})

/** At most one loop per chat, and any number of chats at once. */
export function createRuns({
  hub,
  journal,
  servers,
  streamFor,
  profileOf,
  runTool,
  providerRun,
  blobs,
  log,
}: Ports) {
  const catalogOf = createCatalogs()
  const active = new Map<
    string,
    { stop: AbortController; skipWaiting: AbortController; done: Promise<void> }
  >()
  const chatOf = (chatId: string): Chat | undefined => hub.state.chats.find(({ id }) => id === chatId)
  const offered = (chatId: string) =>
    servers().filter(({ name }) => !chatOf(chatId)?.offServers.includes(name))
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

  function showFailure(chatId: string, error: unknown) {
    log(error)
    const last = hub.state.transcripts[chatId]?.at(-1)
    if (last?.role === 'assistant') hub.emit({ type: 'message', message: cutShort(last, toProblem(error)) })
  }

  function lookUp(chatId: string) {
    const transcript = hub.state.transcripts[chatId]
    if (!transcript) throw new ProblemError({ code: 'chat-gone' })
    return { transcript, model: currentModel(hub.state.settings, chatOf(chatId)?.model) }
  }

  const contextOf = (chatId: string, model: string, history: Message[]) =>
    openContext({
      model,
      history,
      profile: profileOf(model),
      readBlob: blobs.read,
      catalog: () => catalogOf(offered(chatId).map(offer)),
    })

  function measure(chatId: string) {
    const { transcript, model = '' } = lookUp(chatId)
    return contextOf(chatId, model, transcript).measure()
  }

  function start(chatId: string, prepare: (transcript: Message[]) => Message[], work = runLoop) {
    const { settings } = hub.state
    const { transcript, model } = lookUp(chatId)
    if (active.has(chatId)) throw new ProblemError({ code: 'chat-busy' })
    if (!model) throw new ProblemError(settings.problem ?? { code: 'no-model' })

    const context = contextOf(chatId, model, prepare(transcript))
    const [stop, skipWaiting] = [new AbortController(), new AbortController()]
    const maxSteps = settings.maxSteps ?? DEFAULT_MAX_STEPS
    report(chatId, { kind: 'working', step: 1, limit: maxSteps })
    const done = waitForServers(chatId, stop.signal, skipWaiting.signal)
      .then((notes) =>
        work({
          ...{ chatId, model, context, maxSteps, notes, journal, runTool, providerRun, blobs },
          signal: stop.signal,
          stream: streamFor(model),
          report: (run) => report(chatId, run),
        }),
      )
      .catch((error: unknown) => showFailure(chatId, error))
      .finally(() => {
        stop.abort()
        active.delete(chatId)
        report(chatId, null)
      })
    active.set(chatId, { stop, skipWaiting, done })
  }

  function append(chatId: string, transcript: Message[], drafts: Draft[], model = ''): Message[] {
    const history = [...transcript]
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
      start(chatId, (transcript) => append(chatId, transcript, [{ role: 'user', text, attachments }])),
    /** `source` stands in for the model in the prompt's own answers. One that ends with such an answer asks nothing. */
    sendPrompt: (chatId: string, source: string, drafts: Draft[]) =>
      start(
        chatId,
        (transcript) => append(chatId, transcript, drafts, source),
        drafts.at(-1)?.role === 'user' ? runLoop : async () => {},
      ),
    resume: (chatId: string) =>
      start(chatId, (transcript) => {
        const last = transcript.at(-1)
        if (!last) throw new ProblemError({ code: 'chat-gone' })
        // An attempt that produced nothing gives way to the new one. One that wrote something stays.
        const isEmpty = last.role === 'assistant' && !last.text && !last.calls.length
        return isEmpty ? transcript.slice(0, -1) : transcript
      }),
    measure,
    compact(chatId: string) {
      if (!measure(chatId).canCompact) throw new ProblemError({ code: 'nothing-to-compact' })
      start(chatId, (transcript) => transcript, compactNow)
    },
    skipWaiting: (chatId: string) => active.get(chatId)?.skipWaiting.abort(),
    stop: stopRun,
    stopAll: () => Promise.all([...active.keys()].map(stopRun)),
  }
}
