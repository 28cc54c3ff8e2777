import { z } from 'zod'
import { ProblemError } from '@shared/problem'
import { estimateTokens, startOf } from '../../llm/token-estimate'
import { instructionsFrom, type Catalog, type CatalogTool } from '../catalog'
import { hostTool, type Situation } from './host-tool'

const USUAL_HITS = 5
const MOST_HITS = 50
/** Tokens of a description in a list that has no room for the whole definition. */
const BRIEF_TOKENS = 40
const NAME_LENGTH = 200

const isOffered = ({ isSearching }: Situation) => isSearching
const names = { server: z.string().optional(), tool: z.string() }

function notFound(...name: (string | undefined)[]) {
  const values = { name: name.filter(Boolean).join(': ').slice(0, NAME_LENGTH) }
  return new ProblemError({ code: 'tool-not-found', values })
}

function lookUp(catalog: Catalog, { server, tool }: { server?: string; tool: string }): CatalogTool {
  const found = catalog.find(tool, server || undefined)
  if (!found) throw notFound(server, tool)
  return found
}

function inFull({ server, definition: { name, description, inputSchema } }: CatalogTool): string {
  return JSON.stringify({ server, tool: name, description, inputSchema })
}

function inBrief({ server, definition: { name, description = '' } }: CatalogTool): string {
  return JSON.stringify({ server, tool: name, description: startOf(description, BRIEF_TOKENS) })
}

function instructionsFor(catalog: Catalog, tools: CatalogTool[]): string[] {
  return catalog.servers.flatMap(({ name, instructions }) =>
    instructions && tools.some(({ server }) => server === name) ? instructionsFrom(name, instructions) : [],
  )
}

export const findTools = hostTool(
  z.object({
    query: z.string().default('').describe('Keywords for one action. Leave empty to list a server.'),
    server: z.string().optional().describe('Look only in this server.'),
    limit: z.int().min(1).max(MOST_HITS).optional(),
  }),
  {
    isOffered,
    description:
      'Finds tools by keywords. It matches words, not meanings: if nothing fits, try other words, in English and in Chinese.',
    async answer({ query, server, limit = USUAL_HITS }, { catalog, allowance }) {
      const listed = catalog.servers.filter(({ name }) => !server || name === server)
      if (server && !listed.length) throw notFound(server)
      if (!query.trim())
        return listed
          .map(({ name, tools }) => JSON.stringify({ server: name, tools: tools.map((tool) => tool.name) }))
          .concat(
            listed.flatMap(({ name, instructions }) =>
              server && instructions ? instructionsFrom(name, instructions) : [],
            ),
          )
          .join('\n')
      const hits = (await catalog.search(query))
        .filter((hit) => !server || hit.server === server)
        .slice(0, limit)
      if (!hits.length) return 'No tool matches. Try other words or another language, or list a server.'
      // A definition that comes with the hit saves the model a step.
      const lines = hits.map((hit) =>
        estimateTokens(inFull(hit)) <= allowance / (hits.length + 1) ? inFull(hit) : inBrief(hit),
      )
      return [...lines, ...instructionsFor(catalog, hits)].join('\n')
    },
  },
)

export const inspectTool = hostTool(z.object(names), {
  isOffered,
  description: "Gives a tool's whole description and input schema, and its server's instructions.",
  answer(input, { catalog }) {
    const tool = lookUp(catalog, input)
    return [inFull(tool), ...instructionsFor(catalog, [tool])].join('\n')
  },
})

export const callTool = hostTool(
  z
    .object({
      ...names,
      // Anything is let through, to be judged as the real tool's arguments.
      arguments: z.unknown().optional().meta({
        type: 'object',
        additionalProperties: true,
        description: "As the tool's input schema says.",
      }),
    })
    .strict(),
  {
    isOffered,
    description: 'Calls a tool of a server. Find or inspect it first, to learn its input schema.',
    forward: ({ arguments: given = {}, ...input }, catalog) => ({
      tool: lookUp(catalog, input),
      arguments: typeof given === 'string' ? given : JSON.stringify(given),
    }),
  },
)
