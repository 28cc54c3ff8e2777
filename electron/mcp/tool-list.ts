import { isSpecType, specTypeSchemas, type Client } from '@modelcontextprotocol/client'
import type { ServerView } from '@shared/server'
import { NEVER } from './deadline'
import { isFields, isTooDeep, MAX_DEPTH } from './json'
import { rawResult } from './transport/wire'

const MAX_PAGES = 1000

export type ToolList = Pick<ServerView, 'tools' | 'malformedTools'>

function flaw(tool: unknown): string {
  const [issue] = specTypeSchemas.Tool['~standard'].validate(tool).issues ?? []
  const path = issue?.path?.map((step) => String(typeof step === 'object' ? step.key : step)).join('.')
  return [path, issue?.message].filter(Boolean).join(': ')
}

export async function listTools(client: Client, signal: AbortSignal): Promise<ToolList> {
  const list: ToolList = { tools: [], malformedTools: [] }
  if (!client.getServerCapabilities()?.tools) return list
  const names = new Set<string>()
  const cursors = new Set<string>()
  const pages = new Set<string>()
  let cursor: string | undefined
  while (cursors.size < MAX_PAGES) {
    const params = cursor === undefined ? undefined : { cursor }
    const page = await client.listTools(params, { signal, timeout: NEVER, cacheMode: 'bypass' })
    const { tools, nextCursor } = rawResult(page)
    const items: unknown[] = Array.isArray(tools) ? tools : []
    // A server that ignores the cursor sends the same page again.
    const contents = JSON.stringify(items.map((tool) => isFields(tool) && tool.name))
    if (items.length > 0 && pages.has(contents)) break
    pages.add(contents)

    const vetted = new Set(page.tools.map(({ name }) => Number(name)))
    for (const [index, tool] of items.entries()) {
      const name = isFields(tool) && typeof tool.name === 'string' ? tool.name : `#${index + 1}`
      const hide = (reason: string) => list.malformedTools.push({ name, reason })
      if (isTooDeep(tool)) hide(`nested more than ${MAX_DEPTH} levels deep`)
      else if (!isSpecType.Tool(tool)) hide(flaw(tool))
      else if (!vetted.has(index)) hide('inputSchema: invalid x-mcp-header declaration')
      else if (names.has(name)) hide('name: used by an earlier tool')
      else {
        names.add(name)
        list.tools.push(tool)
      }
    }
    if (typeof nextCursor !== 'string' || cursors.has(nextCursor)) break
    cursors.add(nextCursor)
    cursor = nextCursor
  }
  return list
}
