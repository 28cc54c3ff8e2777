import type { ToolCall } from '@shared/message'
import { toProblem } from '@shared/problem'
import type { ModelCall, ToolSpec } from '../llm/stream'
import { estimateRequest, estimateTokens, startOf } from '../llm/token-estimate'
import type { Catalog, CatalogTool } from './catalog'
import type { Situation } from './host-tools/host-tool'
import { hostToolNames, hostTools } from './host-tools/table'

/** The list of servers takes this share of the context, up to this many tokens. */
const OVERVIEW_SHARE = 0.1
const OVERVIEW_TOKENS = 2000

export type Route = Pick<ToolCall, 'target' | 'hostTool' | 'innerArguments' | 'state'>

/** What one request says about tools. */
export interface Toolbox extends Situation {
  specs: ToolSpec[]
  system?: string
  tokens: number
}

/** Each server with as many of its tools' names as there is room for, which is what tells the model its purpose. */
function overview({ servers, specs }: Catalog, contextSize: number): string {
  const budget = Math.min(contextSize * OVERVIEW_SHARE, OVERVIEW_TOKENS)
  const heads = servers.map(({ name, tools }) => `${name} (${tools.length})`)
  const each = (budget - estimateTokens(heads.join(': …\n'))) / servers.length
  const lines = servers.map(({ tools }, at) => {
    const all = tools.map(({ name }) => name).join(', ')
    const start = startOf(all, each - 1)
    const shown = start === all ? all : start.replace(/[^ ]*$/, '…')
    return shown.length > 1 ? `${heads[at]}: ${shown}` : heads[at]
  })
  const list = lines.join('\n')
  const fitting = startOf(list, budget)
  return [
    `You have ${specs.length} tools on ${servers.length} MCP servers, too many to define here.`,
    'Look for one with find_tools before you say that you cannot do something, and run it with call_tool.',
    'The servers, with the number of their tools and some of their names:',
    fitting === list ? list : fitting.replace(/.*$/, '… find_tools with no query lists the rest.'),
  ].join('\n')
}

function build(situation: Situation, contextSize: number): Toolbox {
  const { catalog, isSearching } = situation
  const own = hostToolNames
    .filter((name) => hostTools[name].isOffered(situation))
    .map((name) => ({
      name,
      description: hostTools[name].description,
      inputSchema: hostTools[name].inputSchema(),
    }))
  const specs = isSearching ? own : [...catalog.specs, ...own]
  const system = isSearching ? overview(catalog, contextSize) : catalog.instructions || undefined
  return { ...situation, specs, system, tokens: estimateRequest({ system, turns: [], tools: specs }) }
}

const built = new WeakMap<Catalog, Map<string, Toolbox>>()

export function toolboxFor(situation: Situation, contextSize: number): Toolbox {
  const { catalog, ...flags } = situation
  const key = JSON.stringify([flags, contextSize])
  const known = built.get(catalog) ?? new Map<string, Toolbox>()
  const toolbox = known.get(key) ?? build(situation, contextSize)
  built.set(catalog, known.set(key, toolbox))
  return toolbox
}

const toServer = ({ server, definition }: CatalogTool): Route => ({
  target: { server, tool: definition.name },
  state: { kind: 'pending' },
})

/** Says who answers a call. A model may copy a call from before the mode changed, so both kinds always work. */
export function route(
  toolbox: Toolbox,
  { name, arguments: text }: Pick<ModelCall, 'name' | 'arguments'>,
): Route {
  const hostTool = hostToolNames.find((known) => known === name)
  const direct = hostTool && hostTools[hostTool].isOffered(toolbox) ? undefined : toolbox.catalog.find(name)
  if (direct) return toServer(direct)
  if (!hostTool)
    return { state: { kind: 'failed', problem: { code: 'tool-unknown', values: { tool: name } } } }
  const tool = hostTools[hostTool]
  if ('answer' in tool) return { hostTool, state: { kind: 'pending' } }
  try {
    const real = tool.forward(text, toolbox.catalog)
    return { ...toServer(real.tool), innerArguments: real.arguments }
  } catch (error) {
    return { hostTool, state: { kind: 'failed', problem: toProblem(error) } }
  }
}
