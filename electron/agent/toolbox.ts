import type { ServerView } from '@shared/server'
import type { ToolSpec } from '../llm/stream'
import { wireName } from '../llm/wire-name'

export interface OfferedServer {
  view: ServerView
  disabledTools?: string[]
}

export interface Toolbox {
  specs: ToolSpec[]
  /** What the servers say about using their tools. */
  instructions?: string
  find(name: string): { server: string; tool: string } | undefined
}

/** Sorted by name throughout, so that the order in which servers connect does not defeat prompt caches. */
export function buildToolbox(servers: OfferedServer[]): Toolbox {
  const targets = new Map<string, { server: string; tool: string }>()
  const specs: ToolSpec[] = []
  const instructions: string[] = []

  for (const { view, disabledTools } of servers) {
    if (view.state.kind !== 'ready') continue
    const server = view.name
    for (const { name: tool, description, inputSchema } of view.tools) {
      const name = wireName(server, tool)
      if (disabledTools?.includes(tool) || targets.has(name)) continue
      targets.set(name, { server, tool })
      const realName = name === `${server}__${tool}` ? '' : `[${server}: ${tool}] `
      specs.push({ name, description: realName + (description ?? '') || undefined, inputSchema })
    }
    const text = view.state.session.instructions
    if (text) instructions.push(`Instructions from the MCP server ${JSON.stringify(server)}:\n${text}`)
  }

  return {
    specs: specs.sort((a, b) => (a.name < b.name ? -1 : 1)),
    instructions: instructions.sort().join('\n\n') || undefined,
    find(name) {
      // Small models drop the prefix. The bare name will do where only one tool has it.
      const bare = () => [...targets.values()].filter(({ tool }) => tool === name)
      const [target, rival] = targets.has(name) ? [targets.get(name)] : bare()
      return rival ? undefined : target
    },
  }
}
