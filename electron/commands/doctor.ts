import { ProblemError } from '@shared/problem'
import type { ServerView } from '@shared/server'
import { describe, type Command } from './command'

function report({ state, tools, malformedTools }: ServerView) {
  if (state.kind === 'ready') {
    const { instructions: _instructions, ...session } = state.session
    return { status: 'ok', ...session, tools: tools.map(({ name }) => name), malformedTools }
  }
  if (!('diagnosis' in state)) return { status: state.kind }
  const { problem, ...facts } = state.diagnosis
  return { status: 'failed', ...describe(problem), ...facts }
}

/** Starts the enabled servers, or the named one even if it is off, and says how each fared. */
export const doctor: Command = async ([only], openHost) => {
  const { hub, servers } = await openHost()
  const { entries, invalid, problem } = hub.state.config
  if (problem) throw new ProblemError(problem)
  const chosen = <Value>(record: Record<string, Value>) =>
    Object.entries(record).filter(([name]) => only === undefined || name === only)

  const wanted = chosen(entries).map(
    ([name, entry]) => [name, only ? { ...entry, enabled: true } : entry] as const,
  )
  servers.sync(Object.fromEntries(wanted))
  await Promise.all(servers.list().map((server) => server.settled()))
  const reports = [
    ...servers.list().map(({ name, view }) => [name, report(view)] as const),
    ...chosen(invalid).map(([name, fault]) => [name, { status: 'failed', ...describe(fault) }] as const),
  ]
  if (only !== undefined && !reports.length)
    throw new ProblemError({ code: 'server-gone', values: { server: only } })
  return {
    ok: reports.every(([, { status }]) => status !== 'failed'),
    output: { servers: Object.fromEntries(reports) },
  }
}
