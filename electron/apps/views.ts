import { hash } from 'node:crypto'
import type { AppPlace, Surroundings } from '@shared/ipc/mcp-apps'
import { APP_SCHEME, type OpenedApp } from '@shared/mcp-app'
import { ProblemError } from '@shared/problem'
import type { ServerEntry } from '@shared/server-entry'
import { launchFingerprint } from '../mcp/launch-settings'
import type { Servers } from '../mcp/servers'
import { isFields } from '../plumbing/json'
import { readPage } from './page'
import { isPrivate, policyFor, type Neighbours } from './policy'
import { serverInUse } from './requests'
import { openView, type View, type ViewPorts } from './view'

export interface ViewsPorts extends ViewPorts {
  servers: Pick<Servers, 'get' | 'list'>
  resolve(entry: ServerEntry): Promise<ServerEntry>
}

export type Views = ReturnType<typeof createViews>

/** The apps that are on show. */
export function createViews(ports: ViewsPorts) {
  const shown = new Map<string, { view: View; url: string; html: string; policy: string }>()

  async function addressOf(written: ServerEntry): Promise<URL[]> {
    const entry = written.transport === 'stdio' ? written : await ports.resolve(written).catch(() => written)
    const url = entry.transport !== 'stdio' && URL.parse(entry.url)
    return url ? [url] : []
  }

  async function neighboursOf(own: ServerEntry | undefined): Promise<Neighbours> {
    const others = ports.servers.list().filter(({ entry }) => entry !== own)
    return {
      isLocal: own !== undefined && (own.transport === 'stdio' || (await addressOf(own)).some(isPrivate)),
      others: (await Promise.all(others.map(({ entry }) => addressOf(entry)))).flat(),
    }
  }

  return {
    async open(
      viewId: string,
      place: AppPlace,
      surroundings: Surroundings,
      signal: AbortSignal,
    ): Promise<OpenedApp> {
      const kept = await ports.store.load(place)
      const { server, uri } = kept.call
      const page = kept.page ?? (await readPage(serverInUse(ports, place.chatId, server), uri, signal))
      if (!kept.page) await ports.store.save(place, kept.call, page)
      const { csp, permissions } = page.declared
      const entry = ports.servers.get(server)?.entry
      const present = entry && launchFingerprint(entry)
      const { launch = present } = page
      const { policy, ...reach } = policyFor(
        csp,
        csp ? await neighboursOf(launch === present ? entry : undefined) : { isLocal: false, others: [] },
      )
      if (signal.aborted) throw new ProblemError({ code: 'request-gone' })

      const url = `${APP_SCHEME}://s${hash('sha256', `${launch} ${server}`).slice(0, 32)}/${viewId}`
      const view = openView(ports, place, { ...kept, launch }, surroundings)
      shown.set(viewId, { view, url, html: page.html, policy })
      return { url, ...reach, writesClipboard: isFields(permissions) && Boolean(permissions.clipboardWrite) }
    },
    get: (viewId: string) => shown.get(viewId)?.view,
    pageAt(address: string) {
      const found = [...shown.values()].find(({ url }) => url === address)
      return found && { html: found.html, policy: found.policy }
    },
    async close(viewId: string) {
      await shown.get(viewId)?.view.close()
      shown.delete(viewId)
    },
  }
}
