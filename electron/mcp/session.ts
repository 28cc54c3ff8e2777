import { basename } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Client, ClientCapabilities, Root } from '@modelcontextprotocol/client'
import { APP_MIME_TYPE } from '@shared/mcp-app'
import type { Feature, Session } from '@shared/server'
import type { ServerOptions } from '@shared/settings'

export const rootsOf = ({ roots = [] }: ServerOptions): Root[] =>
  roots.map((path) => ({ uri: pathToFileURL(path).href, name: basename(path) || path }))

export function clientCapabilities({ roots }: ServerOptions): ClientCapabilities {
  return {
    sampling: { tools: {} },
    elicitation: { form: {}, url: {} },
    extensions: {
      'io.modelcontextprotocol/tasks': {},
      'io.modelcontextprotocol/ui': { mimeTypes: [APP_MIME_TYPE] },
    },
    // A file server that hears of roots may drop the folders in its arguments for them, even if there are none.
    ...(roots?.length && { roots: { listChanged: true } }),
  }
}

export function describeSession(client: Client, transport: Session['transport']): Session {
  const about = client.getServerVersion()
  const { resources, prompts, completions, logging } = client.getServerCapabilities() ?? {}
  const protocolVersion = client.getNegotiatedProtocolVersion() ?? ''
  const declared: [Feature, unknown][] = [
    ['resources', resources],
    ['subscriptions', resources?.subscribe],
    ['prompts', prompts],
    // The first version of the protocol had completion, but no way to declare it.
    ['completions', completions ?? (protocolVersion === '2024-11-05' && (resources ?? prompts))],
    ['logging', logging],
  ]
  const features = declared.filter(([, capability]) => capability).map(([feature]) => feature)
  return {
    transport,
    era: client.getProtocolEra() ?? 'legacy',
    protocolVersion,
    implementation: about && { name: about.name, title: about.title, version: about.version },
    instructions: client.getInstructions(),
    ...(about?.icons && { icons: about.icons }),
    ...(features.length > 0 && { features }),
  }
}
