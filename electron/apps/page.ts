import { APP_LIMITS } from '@shared/mcp-app'
import { ProblemError } from '@shared/problem'
import { launchFingerprint } from '../mcp/launch-settings'
import type { Server } from '../mcp/servers'
import { isFields, itemsOf, type Fields } from '../plumbing/json'
import type { AppPage } from './store'

/** The model waits for this, after a tool that has already answered. */
const READ_SECONDS = 15

const declaredIn = (meta: unknown) => (isFields(meta) && isFields(meta.ui) ? meta.ui : undefined)

/** Reads an app's page from its server. */
export function readPage(
  server: Pick<Server, 'use' | 'entry'>,
  uri: string,
  signal: AbortSignal,
): Promise<AppPage> {
  return server.use(signal, async ({ catalog }) => {
    const launch = launchFingerprint(server.entry)
    const limits = { signal, seconds: READ_SECONDS }
    const { result } = await catalog.read(uri, limits)
    const resource = result.content
      .flatMap((block) => (block.type === 'resource' ? block.resource : []))
      .find(({ mimeType }) => mimeType?.startsWith('text/html'))
    if (!resource) throw new ProblemError({ code: 'app-page-invalid', values: { uri } })
    const html = 'text' in resource ? resource.text : Buffer.from(resource.blob, 'base64').toString()
    const limit = APP_LIMITS.pageCharacters
    if (html.length > limit) throw new ProblemError({ code: 'app-too-large', values: { limit } })

    // A server may declare in its list of resources instead.
    const listed = async () => {
      const { resources } = await catalog.query('resources/list', {}, limits).catch((): Fields => ({}))
      const entry = itemsOf(resources)
        .filter(isFields)
        .find((item) => item.uri === uri)
      return declaredIn(entry?._meta)
    }
    return { html, launch, declared: declaredIn(resource._meta) ?? (await listed()) ?? {} }
  })
}
