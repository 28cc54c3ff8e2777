import type { Handlers } from '@shared/ipc/call'
import type { mcpAppCalls } from '@shared/ipc/mcp-apps'
import type { AppStore } from '../apps/store'
import type { Views, ViewsPorts } from '../apps/views'

interface Ports extends Omit<ViewsPorts, 'store'> {
  appStore: AppStore
  closing: AbortSignal
}

export function mcpAppHandlers(ports: Ports): Handlers<typeof mcpAppCalls> {
  const store = ports.appStore
  /** From the moment that a view is asked for, so that one which is closed while it opens never shows. */
  const wanted = new Map<string, AbortController>()
  let views: Views | undefined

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
