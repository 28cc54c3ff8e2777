import { parseArgs } from 'node:util'
import { z } from 'zod'
import { ProblemError, toProblem, type Problem } from '@shared/problem'
import type { ServerEntry } from '@shared/server-entry'
import { buildCatalog, type OfferedServer } from '../agent/catalog'
import type { Servers } from '../mcp/servers'
import { describe, type Command } from './command'

/** Dozens of servers starting together would starve each other of processor time and memory. */
const AT_ONCE = 8

const request = z.object({
  values: z.object({ limit: z.coerce.number().int().positive().default(5) }),
  positionals: z.array(z.string()).min(1),
})

function readRequest(args: string[]) {
  try {
    return request.parse(parseArgs({ args, options: { limit: { type: 'string' } }, allowPositionals: true }))
  } catch (error) {
    const detail = error instanceof z.ZodError ? undefined : toProblem(error).detail
    throw new ProblemError({ code: 'search-usage', detail })
  }
}

/** Runs each server only until it has listed its tools. */
async function listTools(servers: Servers, entries: [string, ServerEntry][]): Promise<OfferedServer[]> {
  const waiting = entries.values()
  const running = new Map<string, ServerEntry>()
  const listed: OfferedServer[] = []
  async function work() {
    for (const [name, entry] of waiting) {
      servers.sync(Object.fromEntries(running.set(name, entry)))
      const server = servers.get(name)
      await server?.settled()
      if (server) listed.push({ view: server.view, disabledTools: entry.disabledTools })
      running.delete(name)
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work))
  return listed
}

/** Ranks as `find_tools` does. A server that cannot be searched is named on stderr, and fails the command. */
export const toolsSearch: Command = async (args, openHost) => {
  const { values, positionals: queries } = readRequest(args)
  const { hub, servers } = await openHost()
  const { entries, invalid, problem } = hub.state.config
  if (problem) throw new ProblemError(problem)

  const listed = await listTools(
    servers,
    Object.entries(entries).filter(([, { enabled }]) => enabled),
  )
  const failures: [string, Problem][] = Object.entries(invalid)
  for (const { view } of listed)
    if (view.state.kind === 'failed') failures.push([view.name, view.state.diagnosis.problem])
  for (const [name, fault] of failures) console.error(`${name} was not searched: ${describe(fault).cause}`)

  const catalog = buildCatalog(listed)
  const hits = await Promise.all(queries.map((query) => catalog.search(query)))
  return {
    ok: !failures.length,
    output: hits.map((tools) =>
      tools.slice(0, values.limit).map(({ server, definition }) => ({ server, name: definition.name })),
    ),
  }
}
