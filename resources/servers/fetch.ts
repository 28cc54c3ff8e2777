import { parseArgs } from 'node:util'
import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { paging, partOf, say } from './support/results'
import { createGuard } from './web/addresses'
import { fetchPage } from './web/page'

const { values } = parseArgs({ options: { 'allow-private': { type: 'boolean' } } })
const guard = values['allow-private'] ? undefined : createGuard()

const MOST_KEPT = 5

/** The latest pages, so that the parts of one fit together even if it changes meanwhile. */
const kept = new Map<string, { url: string; text: string }>()

serveStdio(() => {
  const server = new McpServer({ name: 'parley-fetch', title: 'Parley web fetch', version: '1.0.0' })
  server.registerTool(
    'fetch_page',
    {
      description: 'Reads a web page as Markdown. It runs no scripts. 读取网页并转为 Markdown。',
      inputSchema: z.object({
        url: z.string().max(8000).describe('A full http or https address'),
        ...paging,
      }),
      annotations: { readOnlyHint: true, openWorldHint: true },
    },
    async (input, { mcpReq }) => {
      if (!URL.canParse(input.url)) throw new Error('Give a full address, starting with https:// or http://.')
      const page =
        (input.start > 0 && kept.get(input.url)) || (await fetchPage(input.url, mcpReq.signal, guard))
      kept.delete(input.url)
      kept.set(input.url, page)
      for (const url of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(url)
      return say(
        `${page.url}\n\n${partOf(page.text, input) || '[The page has no text. It may need scripts.]'}`,
      )
    },
  )
  return server
})
