import { randomUUID } from 'node:crypto'
import { session, type ProxyConfig, type Session } from 'electron'
import type { ProxySetting } from '@shared/settings'

interface Lane {
  session: Session
  proxy?: string
}

function proxyConfig(setting: ProxySetting): ProxyConfig {
  if (setting.mode !== 'custom') return { mode: setting.mode === 'none' ? 'direct' : 'system' }
  const { protocol, host } = new URL(setting.url)
  // Chromium never sends loopback addresses to a proxy unless told to.
  return { mode: 'fixed_servers', proxyRules: `${protocol}//${host}` }
}

function openLane(): Lane {
  const opened = session.fromPartition(randomUUID(), { cache: false })
  // Each new session would download a spelling dictionary, even one that never shows a page.
  opened.setSpellCheckerLanguages([])
  return { session: opened }
}

/**
 * Lends each request a session of its own, because Chromium queues the seventh request of one session to a
 * host. When a reused connection drops, Chromium also sends the request again without a word, so a request
 * that must not be repeated gets a new connection.
 */
export function createSessionPool(connections: 'reused' | 'new') {
  const idle: Lane[] = []

  return async (setting: ProxySetting): Promise<{ session: Session; release(): void }> => {
    const lane = idle.pop() ?? openLane()
    const proxy = JSON.stringify(setting)
    const proxyChanged = lane.proxy !== proxy
    if (proxyChanged) await lane.session.setProxy(proxyConfig(setting))
    if (proxyChanged || connections === 'new') await lane.session.closeAllConnections()
    lane.proxy = proxy
    return { session: lane.session, release: () => void idle.push(lane) }
  }
}
