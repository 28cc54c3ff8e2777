import { session, type ProxyConfig, type Session } from 'electron'
import type { ProxySetting } from '@shared/settings'

/** Chromium queues the seventh HTTP/1.1 request to a host, and an MCP call can hold its connection for minutes. */
const CONNECTIONS_PER_HOST = 6

interface Lane {
  session: Session
  proxy?: string
  ready?: Promise<void>
  busy: Map<string, number>
}

function proxyConfig(setting: ProxySetting): ProxyConfig {
  if (setting.mode !== 'custom') return { mode: setting.mode === 'none' ? 'direct' : 'system' }
  const { protocol, host } = new URL(setting.url)
  // Chromium never sends loopback addresses to a proxy unless told to.
  return { mode: 'fixed_servers', proxyRules: `${protocol}//${host}` }
}

/** Lends a session that has a connection to spare. Each session has a pool of its own. */
export function createSessionPool() {
  const lanes: Lane[] = []

  return async (origin: string, setting: ProxySetting): Promise<{ session: Session; release(): void }> => {
    const lane = lanes.find(({ busy }) => (busy.get(origin) ?? 0) < CONNECTIONS_PER_HOST) ?? {
      session: session.fromPartition(`network-${lanes.length}`, { cache: false }),
      busy: new Map<string, number>(),
    }
    if (!lanes.includes(lane)) lanes.push(lane)
    const count = (change: number) => lane.busy.set(origin, (lane.busy.get(origin) ?? 0) + change)
    count(1)

    const proxy = JSON.stringify(setting)
    if (lane.proxy !== proxy)
      Object.assign(lane, { proxy, ready: lane.session.setProxy(proxyConfig(setting)) })
    await lane.ready
    return { session: lane.session, release: () => void count(-1) }
  }
}
