import { z } from 'zod'
import { READ_RESOURCE, type CatalogItem } from '@shared/catalog'
import { explain, ProblemError, toProblem } from '@shared/problem'
import type { Catalog } from '../catalog'
import { hostTool, type Situation } from './host-tool'

const DESCRIPTION_LENGTH = 300

type Holder = Catalog['resourceHolders'][number]

const isOffered = ({ catalog }: Situation) => catalog.resourceHolders.length > 0

/** Small models leave the server out, which will do where only one has resources. */
function choose(catalog: Catalog, name: string | undefined): Holder {
  const all = catalog.resourceHolders
  const [only, rival] = name ? all.filter((holder) => holder.name === name) : all
  if (only && !rival) return only
  const servers = all.map((holder) => holder.name).join(', ')
  throw new ProblemError({ code: 'resources-not-offered', values: { servers } })
}

function lineOf(server: string, { kind, id, title, description, mimeType }: CatalogItem): string {
  const address = { [kind === 'template' ? 'uriTemplate' : 'uri']: id }
  return JSON.stringify({
    server,
    ...address,
    name: title,
    mimeType,
    description: description?.slice(0, DESCRIPTION_LENGTH),
  })
}

async function describe(holder: Holder, signal: AbortSignal): Promise<string[]> {
  try {
    const { items, cut } = await holder.list(signal)
    return [...items.map((item) => lineOf(holder.name, item)), ...(cut ? [`[${holder.name} has more.]`] : [])]
  } catch (error) {
    signal.throwIfAborted()
    return [`[${holder.name} could not be listed: ${explain(toProblem(error), 'en').cause}]`]
  }
}

/** It needs no consent, because nothing that the model wrote reaches a server. */
export const listResources = hostTool(
  z.object({ server: z.string().optional().describe('Leave out for all.') }),
  {
    isOffered,
    description:
      'Lists the resources, such as files and records, that MCP servers offer, and their URI templates.',
    async answer({ server }, { catalog, signal }) {
      const chosen = server ? [choose(catalog, server)] : catalog.resourceHolders
      const lists = chosen.map(async (holder) =>
        chosen.length > 1 && holder.isAsleep()
          ? [`[${holder.name} is not running. Name it to start it and list its resources.]`]
          : describe(holder, signal),
      )
      return (await Promise.all(lists)).flat().join('\n') || '[There are no resources.]'
    },
  },
)

export const readResource = hostTool(z.object({ server: z.string().optional(), uri: z.string() }), {
  isOffered,
  description:
    'Reads a resource from an MCP server, by a URI from list_resources, a filled template or a link.',
  forward: ({ server, uri }, catalog) => ({
    tool: { server: choose(catalog, server).name, definition: READ_RESOURCE },
    arguments: JSON.stringify({ uri }),
  }),
})
