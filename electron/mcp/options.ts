import type { ServerEntry } from '@shared/server-entry'
import type { ServerOptions, Settings } from '@shared/settings'
import { launchFingerprint } from './launch-settings'

/** The person's choices for a server. Those made for another setup under the same name do not count. */
export function optionsFor(
  { servers = {} }: Pick<Settings, 'servers'>,
  name: string,
  entry: ServerEntry,
): ServerOptions | undefined {
  const { launch, ...options } = servers[name] ?? {}
  return launch && launch === launchFingerprint(entry) ? options : undefined
}
