import { randomUUID } from 'node:crypto'
import type { CallToolResult } from '@modelcontextprotocol/client'
import type { Decision } from '@shared/decision'
import type { Frame, Recording } from '@shared/frame'
import { ProblemError } from '@shared/problem'
import type { PendingRequest } from '@shared/request'
import type { Host } from '../host'
import { describe, type Command } from './command'

const FRAMES_FLAG = '--frames'

/** Nobody is there to answer. An elicitation is cancelled, since declining would claim that somebody chose to. */
const turnDowns: Record<PendingRequest['kind'], Decision> = {
  tool: { kind: 'deny' },
  sampling: { kind: 'deny' },
  form: { kind: 'cancel' },
  url: { kind: 'cancel' },
}

/** Starts it even if it is switched off, as the person has named it. */
function startOnly({ hub, servers }: Host, name: string) {
  const { entries, invalid, problem } = hub.state.config
  const fault = problem ?? new Map(Object.entries(invalid)).get(name)
  if (fault) throw new ProblemError(fault)
  const entry = new Map(Object.entries(entries)).get(name)
  if (!entry) throw new ProblemError({ code: 'server-gone', values: { server: name } })
  servers.sync({ [name]: { ...entry, enabled: true } })
}

function printable({ at, direction, took, isCut, text }: Frame) {
  return { at: new Date(at), direction, took, isCut, message: JSON.parse(text) as unknown }
}

export const toolsCall: Command = async (args, openHost) => {
  const operands = args.filter((word) => word !== FRAMES_FLAG)
  const [name = '', tool = '', json = ''] = operands
  if (operands.length !== 3) {
    throw new ProblemError({ code: 'input-invalid', detail: `tools call SERVER TOOL JSON [${FRAMES_FLAG}]` })
  }
  const host = await openHost()
  host.hub.subscribe((update) => {
    if (!('event' in update) || update.event.type !== 'request') return
    const { id, kind } = update.event.request
    void host.call('requests.decide', { id, decision: turnDowns[kind] })
  })

  startOnly(host, name)
  let result: CallToolResult | undefined
  const outcome = await host.runTool({
    callId: randomUUID(),
    server: name,
    tool,
    arguments: json,
    from: { person: 'command-line' },
    signal: new AbortController().signal,
    onResult: (whole) => (result = whole),
  })
  if (outcome.kind === 'done' && outcome.warning)
    console.error(JSON.stringify({ warning: describe(outcome.warning) }))
  const ok = outcome.kind === 'done' && !outcome.output.isError
  const output = outcome.kind === 'failed' ? { error: describe(outcome.problem) } : (result ?? outcome)
  if (!args.includes(FRAMES_FLAG)) return { ok, output }
  const wire = await host.call('inspector.wire', { server: name, after: 0 })
  if (!wire.ok) throw new ProblemError(wire.problem)
  return { ok, output: { ...output, frames: (wire.value as Recording).frames.map(printable) } }
}
