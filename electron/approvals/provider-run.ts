import type { CallOutcome, CallState } from '@shared/message'
import { ProblemError, toProblem } from '@shared/problem'
import type { AnsweredCall, RemoteServer } from '../llm/stream'
import type { Servers } from '../mcp/servers'
import { untilAborted } from '../mcp/until-aborted'
import type { Audit } from '../store/audit'
import type { Blobs } from '../store/blobs'
import { storeOutput } from '../store/tool-output'
import { offerServer, publicEntry, type OfferPorts } from './provider-offer'
import type { Queue } from './queue'
import { parseArguments } from './tool-arguments'
import { authorize, conclusion, forAudit } from './tool-runner'

interface Ports extends OfferPorts {
  servers: Pick<Servers, 'get'>
  queue: Queue
  audit: Audit
  blobs: Blobs
}

interface ProviderJob {
  callId: string
  chatId: string
  model: string
  server: string
  tool: string
  /** JSON text. */
  arguments: string
  signal: AbortSignal
}

export type ProviderRun = ReturnType<typeof createProviderRun>
export type ProviderCall = ReturnType<typeof openRecord>

/** One call's audit record. Each step gives the state that the call is then in. */
function openRecord({ audit, blobs }: Ports, job: ProviderJob) {
  const { callId: id, server, tool, chatId, model, signal } = job
  const request = { runBy: 'provider', model, arguments: forAudit(job.arguments) }
  const amend = audit.open({ id, kind: 'tool', server, tool, chatId, request })
  let since: number | undefined
  const elapsed = () => Date.now() - (since ?? Date.now())

  function end(outcome: CallOutcome): CallOutcome {
    amend(conclusion(outcome))
    return outcome
  }

  return {
    amend,
    end,
    start(): CallState {
      amend({ outcome: 'running' })
      return { kind: 'running', since: (since = Date.now()) }
    },
    wait(): CallState {
      amend({ outcome: 'waiting' })
      since = undefined
      return { kind: 'pending' }
    },
    async finish(result: AnsweredCall['result']): Promise<CallOutcome> {
      const duration = elapsed()
      try {
        const output = await storeOutput(result, (content) => blobs.put(chatId, content))
        return end({ kind: 'done', output, duration })
      } catch (error) {
        return end({ kind: 'failed', problem: toProblem(error), duration })
      }
    },
    /** No result will come. */
    abandon(): CallOutcome {
      if (since === undefined || signal.aborted) return end({ kind: 'stopped', sent: since !== undefined })
      const problem = { code: 'provider-run-no-result' } as const
      amend({ outcome: 'unknown', result: problem })
      return { kind: 'failed', problem, duration: elapsed() }
    },
  }
}

/** Servers that the model's provider calls itself, under the same rules and audit as those called from here. */
export function createProviderRun(ports: Ports) {
  const { servers } = ports

  return {
    /** The address that the person would be choosing. Rejects with why there is no such choice. */
    async addressOf(name: string): Promise<string> {
      const server = servers.get(name)
      if (!server) throw new ProblemError({ code: 'server-gone', values: { server: name } })
      return (await publicEntry(ports, server.entry)).address
    },

    /** One that cannot be handed over runs here, where its fault is reported. */
    async offer(names: string[], signal: AbortSignal): Promise<RemoteServer[]> {
      const chosen = names
        .flatMap((name) => servers.get(name) ?? [])
        .filter(({ view }) => view.options?.runByProvider)
      const offers = await Promise.allSettled(
        chosen.map((server) => untilAborted(offerServer(ports, server), signal)),
      )
      return offers.flatMap((offer) => (offer.status === 'fulfilled' && offer.value) || [])
    },

    /** For a call that the provider began without asking, under the rule that let it. */
    record(job: ProviderJob, ruleId: string | undefined): ProviderCall {
      const record = openRecord(ports, job)
      if (ruleId) record.amend({ outcome: 'running', decidedBy: 'rule-always', ruleId })
      return record
    },

    /** A call that may not run has a refusal. Rejects only if the audit cannot take the call. */
    async approve(job: ProviderJob): Promise<{ record: ProviderCall; refusal?: CallOutcome }> {
      const record = openRecord(ports, job)
      const refuse = (outcome: CallOutcome) => ({ record, refusal: record.end(outcome) })
      try {
        const consent = await authorize(
          { ...ports, server: servers.get },
          { ...job, from: { chatId: job.chatId }, runBy: 'provider' },
          parseArguments(job.arguments),
        )
        if (consent.kind === 'deny') return refuse({ kind: 'denied', reason: consent.reason })
        record.amend({ outcome: 'waiting', decidedBy: consent.decidedBy, ruleId: consent.ruleId })
        return { record }
      } catch (error) {
        return refuse(
          job.signal.aborted
            ? { kind: 'stopped', sent: false }
            : { kind: 'failed', problem: toProblem(error) },
        )
      }
    },
  }
}
