import type { AppPlace } from '@shared/ipc/mcp-apps'
import type { Servers } from '../mcp/servers'
import { readPage } from './page'
import type { AppCall, AppStore } from './store'

export type KeepApp = ReturnType<typeof createAppKeeper>

/** Stores a call with the page of its app, so that the app can come back without its server. */
export function createAppKeeper(
  store: AppStore,
  servers: Pick<Servers, 'get'>,
  log: (error: unknown) => void,
) {
  return async (place: AppPlace, call: AppCall, signal: AbortSignal) => {
    const server = servers.get(call.server)
    // A page that cannot be read now is asked for again, with the reason on show, when the app is opened.
    const page = server && (await readPage(server, call.uri, signal).catch(() => undefined))
    await store.save(place, call, page).catch(log)
  }
}
