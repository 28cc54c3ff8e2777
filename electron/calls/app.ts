import type { appCalls } from '@shared/ipc/app'
import type { Handlers } from '@shared/ipc/call'
import { isOpenable } from '@shared/links'
import { ProblemError } from '@shared/problem'
import type { Secrets } from '../config/secrets'
import type { SettingsFile } from '../config/settings-file'
import { keepPasswords } from '../config/settings-secrets'
import type { Hub } from '../hub'

interface Ports {
  home: string
  hub: Hub
  settings: SettingsFile
  secrets: Secrets
  openUrl(url: string): Promise<void>
  startServers(): void
}

export function appHandlers(ports: Ports): Handlers<typeof appCalls> {
  return {
    'app.sync': () => ports.hub.sendSnapshot(),
    'app.drawn': () => ports.startServers(),
    'app.dataFolder': () => ports.home,
    'app.openLink'(url) {
      if (!isOpenable(url)) throw new ProblemError({ code: 'link-refused' })
      return ports.openUrl(new URL(url).href)
    },
    'settings.update': (patch) =>
      ports.settings.set(
        Object.entries(keepPasswords(patch, ports.settings.current)).map(([key, value]) => [[key], value]),
      ),
    'secrets.keepIn': (place) => ports.secrets.keepIn(place),
  }
}
