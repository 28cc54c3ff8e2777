import type { ServerView, ToolDefinition } from '@shared/server'
import type { ToolSpec } from '../llm/stream'
import { estimateTokens } from '../llm/token-estimate'
import { wireName } from '../llm/wire-name'
import type { SearchTools } from './tool-search'

const CATALOGS_KEPT = 8

export interface OfferedServer {
  view: ServerView
  disabledTools?: string[]
}

export interface CatalogTool {
  server: string
  definition: ToolDefinition
}

export type Catalog = ReturnType<typeof buildCatalog>

const byName = (a: { name: string }, b: { name: string }) => (a.name < b.name ? -1 : 1)

function specOf(name: string, { server, definition }: CatalogTool): ToolSpec {
  const realName = name === `${server}__${definition.name}` ? '' : `[${server}: ${definition.name}] `
  return {
    name,
    description: realName + (definition.description ?? '') || undefined,
    inputSchema: definition.inputSchema,
  }
}

export function instructionsFrom(server: string, text: string): string {
  return `Instructions from the MCP server ${JSON.stringify(server)}:\n${text}`
}

/** The servers' tools, sorted by name so that the order in which they connect does not defeat prompt caches. */
export function buildCatalog(offered: OfferedServer[]) {
  const servers = offered
    .map(({ view: { name, state, tools }, disabledTools }) => ({
      name,
      tools: tools.filter((tool) => !disabledTools?.includes(tool.name)).sort(byName),
      instructions: state.kind === 'ready' ? state.session.instructions : undefined,
    }))
    .filter(({ tools, instructions }) => tools.length || instructions)
    .sort(byName)
  const tools = servers.flatMap(({ name, tools: own }) =>
    own.map((definition) => ({ server: name, definition })),
  )
  const byWireName = new Map(tools.map((tool) => [wireName(tool.server, tool.definition.name), tool]))
  const specs = [...byWireName].map(([name, tool]) => specOf(name, tool)).sort(byName)
  const instructions = servers
    .flatMap((server) => (server.instructions ? instructionsFrom(server.name, server.instructions) : []))
    .join('\n\n')
  let index: Promise<SearchTools> | undefined

  return {
    offered,
    servers,
    specs,
    instructions,
    /** What it would take to send every definition and instruction. */
    tokens: estimateTokens(instructions) + (specs.length && estimateTokens(JSON.stringify(specs))),
    /** Small models drop the server, so a bare name will do where only one tool has it. */
    find(name: string, server?: string): CatalogTool | undefined {
      const exact = server === undefined ? undefined : byWireName.get(wireName(server, name))
      const named = exact ?? byWireName.get(name)
      if (named) return server === undefined || named.server === server ? named : undefined
      const [only, rival] = server === undefined ? tools.filter((tool) => tool.definition.name === name) : []
      return rival ? undefined : only
    },
    /** The tools that match, best first. */
    async search(query: string): Promise<CatalogTool[]> {
      index ??= import('./tool-search').then(({ indexTools }) => indexTools(tools))
      return (await index)(query)
    },
  }
}

/** A server's view is replaced whenever it changes, so the same views give the same catalog. */
export function createCatalogs(): (offered: OfferedServer[]) => Catalog {
  let recent: Catalog[] = []
  return (offered) => {
    const isCurrent = ({ offered: built }: Catalog) =>
      built.length === offered.length &&
      built.every(
        ({ view, disabledTools }, at) =>
          view === offered[at]?.view && disabledTools === offered[at].disabledTools,
      )
    const catalog = recent.find(isCurrent) ?? buildCatalog(offered)
    recent = [...new Set([catalog, ...recent])].slice(0, CATALOGS_KEPT)
    return catalog
  }
}
