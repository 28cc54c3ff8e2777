import { randomUUID } from 'node:crypto'
import type { AssistantMessage, CallOutcome, RunState, ToolCall } from '@shared/message'
import type { ProviderCall } from '../approvals/provider-run'
import type { ModelRequest, RemoteCall, RemoteEvent, RemoteServer } from '../llm/stream'
import { blankAnswer, streamInto } from './answer'
import type { Run } from './run'

interface Open {
  messageId: string
  call: ToolCall
  record: ProviderCall
}

export type ProviderCalls = ReturnType<typeof followProviderCalls>

export const planRemote = (call: RemoteCall): ToolCall => ({
  ...call,
  id: randomUUID(),
  runBy: 'provider',
  state: { kind: 'pending' },
})

/** Follows the calls that the provider runs during one run. The result of one may come only with the next answer. */
export function followProviderCalls(run: Run) {
  const { chatId, model, journal, signal, providerRun } = run
  const { history } = run.context
  /** By the provider's id. */
  const open = new Map<string, Open>()
  /** The answer that is streaming, which is not yet in the history. */
  let live: AssistantMessage | undefined

  const jobOf = ({ id, wire, target = { server: '', tool: wire.name } }: ToolCall) => ({
    ...{ ...target, callId: id, arguments: wire.arguments },
    ...{ chatId, model, signal },
  })

  function change(entry: Open, patch: Partial<ToolCall>) {
    entry.call = { ...entry.call, ...patch }
    const at = history.findLastIndex(({ id }) => id === entry.messageId)
    const earlier = history[at]
    if (earlier?.role === 'assistant') history[at] = journal.updateCall(earlier, entry.call)
    else if (live?.id === entry.messageId) live = journal.updateCall(live, entry.call)
  }

  /** Ends the open calls that `isOver` picks, for which no result will come. */
  function abandon(isOver: (entry: Open) => boolean = () => true) {
    for (const [id, entry] of open) {
      if (!isOver(entry)) continue
      open.delete(id)
      change(entry, { state: entry.record.abandon() })
    }
  }

  function listen(servers: RemoteServer[]) {
    const storing: Promise<void>[] = []
    let mayHaveRun = false

    function watch(event: RemoteEvent) {
      if (!live) return
      if (event.type === 'sent' || event.type === 'turned-away') {
        mayHaveRun = event.type === 'sent'
        for (const entry of open.values())
          change(entry, { state: mayHaveRun ? entry.record.start() : entry.record.wait() })
      } else if (event.type === 'call') {
        const { wire, target } = event
        const planned = planRemote({ wire, target })
        const offered = servers.find(({ name }) => name === target.server)?.tools
        const record = providerRun.record(
          jobOf(planned),
          offered?.find(({ name }) => name === target.tool)?.ruleId,
        )
        const call = { ...planned, state: record.start() }
        open.set(wire.id, { messageId: live.id, call, record })
        live = journal.update({ ...live, calls: [...live.calls, call] })
      } else if (event.type === 'result') {
        const entry = open.get(event.id)
        if (!entry) return
        open.delete(event.id)
        const wire = { ...entry.call.wire, opaque: Object.assign({}, entry.call.wire.opaque, event.opaque) }
        const stored = entry.record.finish(event.result).then((state) => change(entry, { wire, state }))
        // It is awaited when the stream has ended, and must not count as unhandled before that.
        stored.catch(() => {})
        storing.push(stored)
      } else if (event.type === 'answer-ended') {
        // The last answer of the request carries its usage and time.
        const unspent = { usage: { input: 0, output: 0 }, duration: 0 }
        history.push(
          journal.update({ ...live, ...unspent, status: { kind: 'complete' }, opaque: event.opaque }),
        )
        live = { ...blankAnswer(run), toolSearch: live.toolSearch }
        journal.add(live)
      }
    }

    return { watch, ended: () => Promise.all(storing).then(() => mayHaveRun) }
  }

  return {
    abandon,

    /** `streamInto`, with those of these servers that the person has given to the provider. */
    async stream(blank: AssistantMessage, request: ModelRequest, state: RunState, names: string[]) {
      const servers = await providerRun.offer(names, signal)
      const { watch, ended } = listen(servers)
      const carried = new Set(open.values())
      live = blank
      // Cards and further answers appear between the pieces of text, so each piece goes to the answer as it now is.
      const following: Run['journal'] = {
        ...journal,
        append: (before, ...piece) => (live = journal.append(live ?? before, ...piece)),
        update: (message) => (live = journal.update({ ...message, calls: live?.calls ?? [] })),
      }
      const remote = servers.length ? { servers, watch } : undefined
      const reply = await streamInto({ ...run, journal: following }, blank, { ...request, remote }, state)
      const mayHaveRun = await ended()
      // A request that was turned away may yet go again in a smaller form.
      if (reply.finish.kind !== 'failed' || mayHaveRun) abandon((entry) => carried.has(entry))
      const answer = { ...live, duration: reply.answer.duration }
      live = undefined
      return { ...reply, mayHaveRun, answer }
    },

    /** Gives nothing when the call is allowed: it then waits for the next request. */
    async approve(messageId: string, call: ToolCall): Promise<CallOutcome | undefined> {
      const { record, refusal } = await providerRun.approve(jobOf(call))
      if (!refusal) open.set(call.wire.id, { messageId, call, record })
      return refusal
    },
  }
}
