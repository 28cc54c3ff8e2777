import type { Provider } from '@shared/provider'
import { isFields } from '../plumbing/json'
import type { Quirks } from './quirks'
import type { AnsweredCall, ModelRequest, RemoteCall, RemoteServer, Turn } from './stream'
import { safeToolName, wireName } from './wire-name'

interface Style {
  /** The provider asks before each call. One that does not is given only what the person always allows. */
  asks: boolean
  takesHeaders: boolean
  /** An answer goes back exactly as it came, or else all of it as ordinary calls. */
  replaysWhole: boolean
}

const styles: Partial<Record<Provider['api'], Style>> = {
  anthropic: { asks: false, takesHeaders: false, replaysWhole: true },
  'openai-responses': { asks: true, takesHeaders: true, replaysWhole: false },
}

const neverRan = { content: [{ type: 'text' as const, text: 'This call did not run.' }], isError: true }

export const labelOf = (server: RemoteServer) => safeToolName(server.name)

export const isDeclared = ({ remote }: ModelRequest, label: unknown) =>
  remote?.servers.some((server) => labelOf(server) === label) ?? false

/** The provider broke off this answer, and goes on when it is sent back. */
export const isPaused = (opaque: unknown) => isFields(opaque) && opaque.isPaused === true

/** A call as the provider reports it, under the name that its tool has when it runs here. */
export function remoteCall(
  { remote }: ModelRequest,
  { label, tool, ...call }: { id: string; label: string; tool: string; arguments: string; opaque?: unknown },
): RemoteCall {
  const server = remote?.servers.find((known) => labelOf(known) === label)?.name ?? label
  return { wire: { ...call, name: wireName(server, tool) }, target: { server, tool } }
}

function handOver({ remote, tools }: ModelRequest, style: Style): RemoteServer[] {
  const offered = new Set(tools.map(({ name }) => name))
  return (remote?.servers ?? [])
    .filter(({ headers }) => style.takesHeaders || Object.keys(headers).length === 0)
    .map((server) => ({
      ...server,
      tools: server.tools.filter(
        ({ name, ruleId }) => offered.has(wireName(server.name, name)) && (style.asks || ruleId),
      ),
    }))
    .filter((server) => server.tools.length > 0)
}

/** Without its id it is given one that any API takes. */
function asOrdinary({ atProvider, ...call }: AnsweredCall): AnsweredCall {
  if (!atProvider) return call
  return { ...call, id: '', opaque: undefined, result: atProvider.stage === 'due' ? neverRan : call.result }
}

/** Leaves with the provider what it can run, takes that out of `tools`, and makes every other call an ordinary one. */
export function fitRemote(request: ModelRequest, modelRef: string, quirks: Quirks) {
  const style = quirks.runsServers && !quirks.promptedTools ? styles[quirks.api] : undefined
  const servers = style ? handOver(request, style) : []
  const handed = new Set(servers.flatMap(({ name, tools }) => tools.map((tool) => wireName(name, tool.name))))

  function goesBack({ atProvider, name }: AnsweredCall): boolean {
    if (!servers.some((server) => server.name === atProvider?.server)) return false
    const stages = { ran: true, due: handed.has(name), refused: style?.asks ?? false, unknown: false }
    return stages[atProvider?.stage ?? 'unknown']
  }

  const turns = request.turns.map((turn): Turn => {
    if (turn.role === 'user') return turn
    const remote = turn.calls.filter((call) => call.atProvider)
    const kept = turn.model === modelRef ? remote.filter(goesBack) : []
    if (remote.length === 0) return turn
    if (!style?.replaysWhole)
      return { ...turn, calls: turn.calls.map((call) => (kept.includes(call) ? call : asOrdinary(call))) }
    const isIntact = turn.opaque && kept.length === remote.length
    return isIntact ? turn : { ...turn, opaque: undefined, calls: turn.calls.map(asOrdinary) }
  })

  const isDue = (turn: Turn) =>
    turn.role === 'assistant' && turn.calls.some((call) => call.atProvider?.stage === 'due')
  return {
    request: {
      ...request,
      turns,
      tools: request.tools.filter(({ name }) => !handed.has(name)),
      remote: request.remote && servers.length > 0 ? { ...request.remote, servers } : undefined,
    },
    mayRunTools: servers.length > 0 && (!style?.asks || turns.some(isDue)),
  }
}
