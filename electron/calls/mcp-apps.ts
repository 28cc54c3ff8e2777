import type { Handlers } from '@shared/ipc/call'
import type { mcpAppCalls } from '@shared/ipc/mcp-apps'
import type { ToolRunner } from '../approvals/tool-runner'
import { readPage } from '../apps/page'
import { createAppStore } from '../apps/store'
import type { Views, ViewsPorts } from '../apps/views'
import type { Blobs } from '../store/blobs'

interface Ports extends Omit<ViewsPorts, 'store'> {
  home: string
  blobs: Blobs
  runTool: ToolRunner
  closing: AbortSignal
  log(error: unknown): void
}

export function mcpAppHandlers(ports: Ports): Handlers<typeof mcpAppCalls> {
  const store = createAppStore(ports)
  /** From the moment that a view is asked for, so that one which is closed while it opens never shows. */
  const wanted = new Map<string, AbortController>()
  let views: Views | undefined

  ports.runTool.onApp(async (place, call, signal) => {
    const server = ports.servers.get(call.server)
    // A page that cannot be read now is asked for again, with the reason on show, when the app is opened.
    const page = server && (await readPage(server, call.uri, signal).catch(() => undefined))
    await store.save(place, call, page).catch(ports.log)
  })

  async function close(viewId: string) {
    wanted.get(viewId)?.abort()
    wanted.delete(viewId)
    await views?.close(viewId)
  }

  async function closeAll() {
    await Promise.all([...wanted.keys()].map(close))
  }
  ports.closing.addEventListener('abort', () => void closeAll())

  return {
    'apps.exists': store.exists,
    async 'apps.open'({ viewId, surroundings, ...place }) {
      const stop = new AbortController()
      wanted.set(viewId, stop)
      const { createViews } = await import('../apps/views')
      views ??= createViews({ ...ports, store })
      return views.open(viewId, place, surroundings, stop.signal)
    },
    'apps.page': (address) => views?.pageAt(address),
    'apps.post': ({ viewId, message, isInUse }) => views?.get(viewId)?.post(message, isInUse),
    'apps.next': (viewId) => views?.get(viewId)?.next() ?? [],
    'apps.surround': ({ viewId, surroundings }) => views?.get(viewId)?.surround(surroundings),
    'apps.close': close,
    'apps.closeAll': closeAll,
  }
}
