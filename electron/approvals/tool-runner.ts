import type { CallToolResult } from '@modelcontextprotocol/client'
import type { Decider } from '@shared/audit'
import { READ_RESOURCE } from '@shared/catalog'
import { appUriOf, isVisibleTo } from '@shared/mcp-app'
import type { CallOutcome, CallState } from '@shared/message'
import { ProblemError, toProblem } from '@shared/problem'
import { offers, type Progress } from '@shared/server'
import type { KeepApp } from '../apps/keep'
import type { Server } from '../mcp/servers'
import type { Amend, Audit } from '../store/audit'
import { SCRATCH, type Blobs } from '../store/blobs'
import { storeOutput } from '../store/tool-output'
import type { Permissions } from './permissions'
import { changesSince } from './policy'
import type { Queue } from './queue'
import type { RunningCalls } from './running-calls'
import { checkArguments, parseArguments, type Arguments } from './tool-arguments'
import { seekConsent } from './tool-consent'

interface ConsentPorts {
  server(name: string): Pick<Server, 'entry' | 'view' | 'settled' | 'wake' | 'callTool' | 'use'> | undefined
  permissions: Permissions
  queue: Queue
}

interface Ports extends ConsentPorts {
  audit: Audit
  blobs: Blobs
  running: RunningCalls
  /** Keeps a model's call of a tool that has an app. The call ends once it is kept. Never rejects. */
  keepApp: KeepApp
}

export interface ToolJob {
  callId: string
  server: string
  tool: string
  /** JSON text. */
  arguments: string
  /** A call by the model, or by the app of an earlier call, needs consent. A person who starts one has given it. */
  from: { chatId: string; appOf?: string } | { person: Extract<Decider, 'person' | 'command-line'> }
  runBy?: 'provider'
  signal: AbortSignal
  /** Called before the request is sent, and again on progress. */
  onRunning?(state: Extract<CallState, { kind: 'running' }>, editedArguments?: string): void
  /** Hears the server's own result. The outcome holds the stored form, which cuts long texts. */
  onResult?(result: CallToolResult): void
}

/** Never rejects: every call has an outcome. */
export type RunTool = (job: ToolJob) => Promise<CallOutcome>

const appOf = ({ from }: ToolJob) => ('appOf' in from ? from.appOf : undefined)

/** Told only of the disk, a model would call the tool again. */
function resultLost(cause: Error): never {
  throw new ProblemError({ code: 'result-not-saved', detail: cause.message }, { cause })
}

export function conclusion(outcome: CallOutcome): Parameters<Amend>[0] {
  switch (outcome.kind) {
    case 'done':
      return { outcome: outcome.output.isError ? 'error' : 'done', result: outcome.output }
    case 'denied':
      return { outcome: 'denied', decidedBy: 'person', result: outcome.reason }
    case 'failed':
      return outcome.duration === undefined
        ? { outcome: 'refused', decidedBy: 'host', result: outcome.problem }
        : { outcome: 'error', result: outcome.problem }
    case 'stopped':
      return { outcome: 'withdrawn' }
    case 'unknown':
      return { outcome: 'unknown' }
  }
}

export function forAudit(text: string): unknown {
  try {
    return parseArguments(text)
  } catch {
    return text
  }
}

/** A server that is asleep is judged by the tools that it last had, unless it is woken first. */
async function lookUp(ports: ConsentPorts, job: ToolJob, wait: 'settled' | 'wake') {
  await ports.server(job.server)?.[wait](job.signal)
  job.signal.throwIfAborted()
  const server = ports.server(job.server)
  const values = { server: job.server, tool: job.tool }
  if (!server) throw new ProblemError({ code: 'server-gone', values })
  if (server.view.state.kind === 'failed') throw new ProblemError(server.view.state.diagnosis.problem)
  const reading = offers(server.view, 'resources') ? [READ_RESOURCE] : []
  const tool = [...server.view.tools, ...reading].find(({ name }) => name === job.tool)
  const switchedOff = 'chatId' in job.from && server.entry.disabledTools?.includes(job.tool)
  const hidden = tool && 'chatId' in job.from && !isVisibleTo(appOf(job) ? 'app' : 'model', tool)
  if (!tool || switchedOff || hidden) throw new ProblemError({ code: 'tool-gone', values })
  return { server, tool, subject: ports.permissions.subject(job.server, tool) }
}

/** Checks a call and gets consent for it. Throws if it is not fit to ask about. */
export async function authorize(ports: ConsentPorts, job: ToolJob, proposed: Arguments) {
  const of = appOf(job)
  const app = of ? ({ of, wish: { kind: 'tool', arguments: job.arguments } } as const) : undefined
  for (let seen = await lookUp(ports, job, ('person' in job.from) ? 'wake' : 'settled'); ;) {
    const { tool, subject } = seen
    const unchecked = await checkArguments(tool, proposed)
    const question = { callId: job.callId, server: job.server, tool, subject, unchecked, runBy: job.runBy }
    const consent =
      'person' in job.from
        ? ({ kind: 'allow', decidedBy: job.from.person, ruleId: undefined, edited: undefined } as const)
        : await seekConsent(ports, { ...question, app, chatId: job.from.chatId }, job.signal)
    if (consent.kind === 'deny') return consent
    // Consent covers the tool as it was shown. If it changed meanwhile, or while asleep, ask again.
    seen = await lookUp(ports, job, 'wake')
    if (!changesSince(subject, seen.subject).length)
      return { ...consent, server: seen.server, tool, unchecked }
  }
}

/** The only way from here to a server's tools: check, consent, record, call. */
export function createToolRunner(ports: Ports): RunTool {
  const { audit, blobs, running, keepApp } = ports

  async function run(job: ToolJob, chatId: string | undefined, amend: Amend): Promise<CallOutcome> {
    const { callId, signal } = job
    let since: number | undefined
    try {
      const proposed = parseArguments(job.arguments)
      const consent = await authorize(ports, job, proposed)
      if (consent.kind === 'deny') return { kind: 'denied', reason: consent.reason }
      const { server, tool, decidedBy, ruleId, edited, unchecked } = consent
      signal.throwIfAborted()
      amend({ outcome: 'running', decidedBy, ruleId, edits: edited })
      const state = { kind: 'running', since: Date.now() } as const
      job.onRunning?.(state, edited && JSON.stringify(edited))
      since = state.since
      running.set(callId, { server: job.server, tool: job.tool, chatId })
      const args = edited ?? proposed
      const onProgress = (progress: Progress) => job.onRunning?.({ ...state, progress })
      const options = { callId, signal, onProgress }
      const { result, warning = unchecked } = await (tool === READ_RESOURCE
        ? server.use(signal, ({ catalog }, seconds) =>
            catalog.read(String(args.uri), { ...options, seconds }),
          )
        : server.callTool(job.tool, args, options))
      const duration = Date.now() - since
      job.onResult?.(result)
      const output = await storeOutput(result, (content) =>
        blobs.put(chatId ?? SCRATCH, content).catch(resultLost),
      )
      const uri = appUriOf(tool)
      if (uri && chatId && !appOf(job))
        await keepApp({ chatId, callId }, { server: job.server, tool, uri, arguments: args, result }, signal)
      return { kind: 'done', output, duration, warning }
    } catch (error) {
      if (signal.aborted) return { kind: 'stopped', sent: since !== undefined }
      return { kind: 'failed', problem: toProblem(error), duration: since && Date.now() - since }
    } finally {
      running.delete(callId)
    }
  }

  async function runOnRecord(job: ToolJob): Promise<CallOutcome> {
    const { callId: id, server, tool } = job
    const chatId = 'chatId' in job.from ? job.from.chatId : undefined
    const amend = audit.open({
      id,
      kind: appOf(job) ? 'app' : 'tool',
      server,
      tool,
      chatId,
      request: forAudit(job.arguments),
    })
    const outcome = await run(job, chatId, amend)
    amend(conclusion(outcome))
    return outcome
  }

  // A call that the audit cannot take is not made.
  return (job) => runOnRecord(job).catch((error: unknown) => ({ kind: 'failed', problem: toProblem(error) }))
}
