import type { ElicitResult } from '@modelcontextprotocol/client'
import type { AuditRecord, Decider } from '@shared/audit'
import { toProblem } from '@shared/problem'
import { Refusal, type Asker, type Origin } from '../mcp/asker'
import type { Amend, Audit } from '../store/audit'
import { refuseInvalid, type Asking } from './asking'
import { createElicitation, type ElicitationPorts } from './elicitation'
import { createRateLimit } from './rate-limit'
import { attribute, chatsCalling, type RunningCalls } from './running-calls'
import { sample, samplingDenied, type SamplingPorts } from './sampling/sample'

/** JSON-RPC leaves this code to the implementation. */
const TOO_MANY_REQUESTS = -32000
const REQUESTS_PER_MINUTE = 60
const MOST_OPEN_PER_SERVER = 50
const REFUSAL_WINDOW = 60_000

interface Ports extends SamplingPorts, ElicitationPorts {
  audit: Audit
  running: RunningCalls
  answeredBy?: Decider
}

type Kind = Exclude<AuditRecord['kind'], 'tool'>

/** Pictures and sound are recorded by size. */
function withoutMedia(params: unknown): unknown {
  const text = JSON.stringify(params, function (this: { mimeType?: string }, key, value: unknown) {
    const isMedia = this.mimeType && (key === 'data' || key === 'blob') && typeof value === 'string'
    return isMedia ? `(${Buffer.byteLength(value, 'base64')} bytes)` : value
  })
  return JSON.parse(text)
}

/** The door that servers' requests come through: muting, the rate limit and the audit. */
export function createServerRequests(ports: Ports): Asker & { mute(server: string, muted: boolean): void } {
  const { audit, permissions, running } = ports
  const elicitation = createElicitation(ports)
  const withinRate = createRateLimit(REQUESTS_PER_MINUTE)
  const open = new Set<{ server: string; muted: AbortController }>()
  const refusals = new Map<string, { count: number; until: number; amend: Amend }>()

  /** A flood is one record a minute with a count, or it would fill the disk. */
  function recordRefusal(kind: Kind, server: string, decidedBy: Decider) {
    const key = JSON.stringify([kind, server, decidedBy])
    let tally = refusals.get(key)
    if (!tally || tally.until < Date.now()) {
      tally = {
        count: 0,
        until: Date.now() + REFUSAL_WINDOW,
        amend: audit.open({ kind, server, request: null }),
      }
      refusals.set(key, tally)
    }
    tally.amend({ outcome: 'refused', decidedBy, result: { refusedRequests: ++tally.count } })
  }

  async function admit<Result>(
    kind: Kind,
    params: unknown,
    origin: Origin,
    withdrawn: AbortSignal,
    answer: { asked(asking: Asking): Promise<Result>; muted(): Result },
  ): Promise<Result> {
    const { server } = origin
    if (permissions.isMuted(server)) {
      recordRefusal(kind, server, 'muted')
      return answer.muted()
    }
    const waiting = [...open].filter((other) => other.server === server).length
    if (waiting >= MOST_OPEN_PER_SERVER || !withinRate(server)) {
      recordRefusal(kind, server, 'rate-limit')
      const limits = `${REQUESTS_PER_MINUTE} a minute, ${MOST_OPEN_PER_SERVER} unanswered`
      throw new Refusal(TOO_MANY_REQUESTS, `Too many requests for the user (limit: ${limits})`)
    }

    const from = attribute(running, origin)
    const request = withoutMedia(params)
    const possibleChats =
      from.chatId || from.cause ? [] : chatsCalling(running, server).filter((id) => id !== undefined)
    const record = audit.open({
      kind,
      server,
      chatId: from.chatId,
      possibleChats,
      tool: from.cause?.tool,
      request,
    })
    const amend: Amend = (change) =>
      record(change.decidedBy === 'person' ? { ...change, decidedBy: ports.answeredBy ?? 'person' } : change)
    const entry = { server, muted: new AbortController() }
    open.add(entry)
    try {
      return await answer.asked({ from, amend, signal: AbortSignal.any([withdrawn, entry.muted.signal]) })
    } catch (error) {
      if (entry.muted.signal.aborted) {
        amend({ outcome: 'refused', decidedBy: 'muted' })
        return answer.muted()
      }
      if (withdrawn.aborted) amend({ outcome: 'withdrawn' })
      else if (!(error instanceof Refusal)) {
        amend({ outcome: 'error', result: toProblem(error) })
        // The cause names the person's provider and address, which are not the server's business.
        throw new Refusal(-32603, 'The client could not answer the request')
      }
      throw error
    } finally {
      open.delete(entry)
    }
  }

  return {
    sample: (params, origin, signal) =>
      admit('sampling', params, origin, signal, {
        asked: (asking) => sample(ports, params, asking),
        muted() {
          throw samplingDenied()
        },
      }),
    elicit: (params, origin, signal) =>
      admit<ElicitResult>('elicitation', params, origin, signal, {
        asked: (asking) => elicitation.ask(params, origin, asking),
        muted: () => ({ action: 'decline' }),
      }),
    refuse: ({ kind, params, reason }, origin, signal) =>
      admit<never>(kind, params, origin, signal, {
        asked: (asking) => refuseInvalid(asking, reason),
        muted: () => refuseInvalid({ amend() {} }, reason),
      }),
    completeElicitation: elicitation.complete,
    mute(server, muted) {
      permissions.setMuted(server, muted)
      if (muted) for (const entry of open) if (entry.server === server) entry.muted.abort()
    },
  }
}
