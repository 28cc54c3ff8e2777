import type { ServerEntry } from '@shared/server-entry'
import type { Json } from './syntax/tree'

const filled = <Value extends object>(value?: Value) =>
  value && Object.keys(value).length > 0 ? value : undefined

export function standardOAuth(entry: ServerEntry): Record<string, Json> {
  const settings = Object.entries((entry.transport !== 'stdio' && entry.oauth) || {})
  return Object.fromEntries(settings.filter(([, value]) => String(value ?? '')))
}

/** An entry under the keys that most hosts read. Defaults are undefined, so that they are not written. */
export function toStandard(entry: ServerEntry): Record<string, Json | undefined> {
  const local = entry.transport === 'stdio' ? entry : undefined
  const remote = entry.transport === 'stdio' ? undefined : entry
  return {
    type: remote?.transport === 'auto' ? undefined : remote?.transport,
    command: local?.command,
    args: filled(local?.args),
    env: filled(local?.env),
    cwd: local?.cwd || undefined,
    envFile: local?.envFile || undefined,
    url: remote?.url,
    headers: filled(remote?.headers),
    oauth: filled(standardOAuth(entry)),
    disabled: entry.enabled ? undefined : true,
    startTimeout: entry.startTimeout,
    callTimeout: entry.callTimeout,
    protocol: entry.protocol,
    disabledTools: filled(entry.disabledTools),
  }
}
