import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { say } from './support/results'
import { providers, querySchema, search } from './web/search-providers'

const provider = Object.entries(providers).find(([id]) => id === process.argv[2])?.[1]
if (!provider) throw new Error(`The first argument must be one of: ${Object.keys(providers).join(', ')}.`)
const baseUrl = process.env.SEARCH_URL || provider.baseUrl
const key = process.env.SEARCH_API_KEY
if (!baseUrl || !URL.canParse(baseUrl)) throw new Error(`${provider.label} needs an address in SEARCH_URL.`)
if (provider.needsKey && !key) throw new Error(`${provider.label} needs a key in SEARCH_API_KEY.`)

serveStdio(() => {
  const server = new McpServer({ name: 'parley-search', title: 'Parley web search', version: '1.0.0' })
  server.registerTool(
    'search_web',
    {
      description: `Searches the web through ${provider.label}, and gives titles, addresses and excerpts. 搜索网页。`,
      inputSchema: querySchema,
      annotations: { readOnlyHint: true, openWorldHint: true },
    },
    async (query, { mcpReq }) => say(await search({ provider, baseUrl, key }, query, mcpReq.signal)),
  )
  return server
})
