import type { Listing } from '@shared/catalog'
import { isVisibleTo } from '@shared/mcp-app'
import { sessionOf, type ServerView, type ToolDefinition } from '@shared/server'
import type { ToolSpec } from '../llm/stream'
import { estimateTokens } from '../llm/token-estimate'
import { wireName } from '../llm/wire-name'
import type { SearchTools } from './tool-search'

const CATALOGS_KEPT = 8

export interface OfferedServer {
  view: ServerView
  disabledTools?: string[]
  /** Set for a server that has resources. */
  resources?: { isAsleep(): boolean; list(signal: AbortSignal): Promise<Listing> }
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
    .map(({ view, disabledTools }) => ({
      name: view.name,
      tools: view.tools
        .filter((tool) => isVisibleTo('model', tool) && !disabledTools?.includes(tool.name))
        .sort(byName),
      instructions: sessionOf(view)?.instructions,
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
    servers,
    resourceHolders: offered
      .flatMap(({ view, resources }) => (resources ? { name: view.name, ...resources } : []))
      .sort(byName),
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

/** A list of tools is replaced whenever it changes, so comparing these costs nothing for each tool. */
const sourcesOf = (offered: OfferedServer[]) =>
  offered.flatMap(({ view, disabledTools, resources }) => [
    view.name,
    Boolean(resources),
    view.tools,
    disabledTools,
    sessionOf(view)?.instructions,
  ])

/** Gives the same catalog until what it was built from changes. */
export function createCatalogs(): (offered: OfferedServer[]) => Catalog {
  let recent: { sources: unknown[]; catalog: Catalog }[] = []
  return (offered) => {
    const sources = sourcesOf(offered)
    const current = recent.find(
      (built) =>
        built.sources.length === sources.length &&
        built.sources.every((source, at) => source === sources[at]),
    ) ?? { sources, catalog: buildCatalog(offered) }
    recent = [...new Set([current, ...recent])].slice(0, CATALOGS_KEPT)
    return current.catalog
  }
}
