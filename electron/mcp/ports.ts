import type { ServerView } from '@shared/server'
import type { ServerEntry } from '@shared/server-entry'
import type { Settings } from '@shared/settings'
import type { Asker } from './asker'
import type { SignIns } from './oauth/sign-ins'
import type { FrameObserver } from './transport/wire'

export interface Network {
  proxy: { mode: 'system' } | { mode: 'none' } | { mode: 'custom'; url: string }
  npmMirror?: string
  pypiMirror?: string
}

export interface ServerPorts {
  /** Handles the proxy, redirects and the limit on connections to one host. Must never repeat a request by itself. */
  fetch: typeof fetch
  /** Expands variables, secrets and `~`. Throws a `ProblemError` when one has no value. */
  resolve(entry: ServerEntry): Promise<ServerEntry>
  mask(text: string): string
  network(): Network
  /** The command `parley:NAME` runs `NAME.js` from this folder. */
  bundledFolder: string
  version: string
  /** The data folder. Without one, tool lists are not kept between runs. */
  home?: string
  settings?: { readonly current: Pick<Settings, 'servers'> }
  asker: Asker
  signIns?: SignIns
  /** Sees every frame, those of failed handshakes included, unmasked. `callId` is set where it is known. */
  onFrame?(
    server: string,
    direction: Parameters<FrameObserver>[0],
    frame: Parameters<FrameObserver>[1],
    callId?: string,
  ): void
  onChange(view: ServerView): void
  onRemove(name: string): void
}
