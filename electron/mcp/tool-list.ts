import { isSpecType, type Client } from '@modelcontextprotocol/client'
import type { ServerView } from '@shared/server'
import { isFields, isTooDeep, MAX_DEPTH, withoutNulls } from '../plumbing/json'
import { paced } from '../plumbing/pace'
import { flawOf } from './flaw'
import { MAX_PAGES, readPages } from './pages'
import { NEVER } from './until-aborted'

const MOST_TOOLS = 10_000

export type ToolList = Pick<ServerView, 'tools' | 'malformedTools'>

/** Inside a schema null is a value, so the schemas are left as they are. */
function withoutEmptyFields(tool: unknown): unknown {
  if (!isFields(tool)) return tool
  const present = Object.entries(tool).filter(([, value]) => value !== null)
  return Object.fromEntries(
    present.map(([name, value]) => [name, name.endsWith('Schema') ? value : withoutNulls(value)]),
  )
}

/** `freshFor` is in milliseconds, and 0 where the server gave no hint. */
export async function listTools(client: Client, signal: AbortSignal) {
  const list: ToolList = { tools: [], malformedTools: [] }
  if (!client.getServerCapabilities()?.tools) return { list, freshFor: 0 }
  const names = new Set<string>()
  const { pages, freshFor, cut } = await readPages(
    'tools',
    (params) => client.listTools(params, { signal, timeout: NEVER, cacheMode: 'bypass' }),
    MOST_TOOLS,
  )
  for (const { page, items } of pages) {
    const vetted = new Set(page.tools.map(({ name }) => Number(name)))
    for await (const [index, listed] of paced(items.entries())) {
      const tool = isTooDeep(listed) ? listed : withoutEmptyFields(listed)
      const name = isFields(tool) && typeof tool.name === 'string' ? tool.name : `#${index + 1}`
      const hide = (reason: string) => list.malformedTools.push({ name, reason })
      if (isTooDeep(tool)) hide(`nested more than ${MAX_DEPTH} levels deep`)
      else if (!isSpecType.Tool(tool)) hide(flawOf('Tool', tool))
      else if (!vetted.has(index)) hide('inputSchema: invalid x-mcp-header declaration')
      else if (names.has(name)) hide('name: used by an earlier tool')
      else {
        names.add(name)
        list.tools.push(tool)
      }
    }
  }
  if (cut) {
    const reason = `the list goes on past ${MAX_PAGES} pages or ${MOST_TOOLS} tools, and the rest is not read`
    list.malformedTools.push({ name: 'tools/list', reason })
  }
  return { list, freshFor }
}
