import type { aboutCalls } from '@shared/ipc/about'
import type { Handlers } from '@shared/ipc/call'
import type { DiagnosticsPorts } from '../about/diagnostics'

interface Ports extends DiagnosticsPorts {
  fetch: typeof fetch
  releaseFeed(): Promise<string | undefined>
  copyText(text: string): unknown
  showFile(path: string): void
}

export function aboutHandlers(ports: Ports): Handlers<typeof aboutCalls> {
  return {
    async 'about.build'() {
      const feed = await ports.releaseFeed()
      return { version: ports.version, feedHost: feed && new URL(feed).host }
    },
    async 'about.findNewer'() {
      const feed = await ports.releaseFeed()
      if (!feed) return undefined
      return (await import('../about/updates')).findNewerRelease(feed, ports.version, ports.fetch)
    },
    async 'about.copyDiagnostics'() {
      const { diagnostics } = await import('../about/diagnostics')
      await ports.copyText(await diagnostics(ports))
    },
    'about.showLog': async () => ports.showFile((await import('../about/log-file')).logPath(ports.home)),
  }
}
