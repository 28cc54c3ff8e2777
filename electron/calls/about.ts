import type { aboutCalls } from '@shared/ipc/about'
import type { Handlers } from '@shared/ipc/call'
import type { DiagnosticsPorts } from '../about/diagnostics'

interface Ports extends DiagnosticsPorts {
  copyText(text: string): unknown
  showFile(path: string): void
}

export function aboutHandlers(ports: Ports): Handlers<typeof aboutCalls> {
  return {
    'about.version': () => ports.version,
    async 'about.copyDiagnostics'() {
      const { diagnostics } = await import('../about/diagnostics')
      await ports.copyText(await diagnostics(ports))
    },
    'about.showLog': async () => ports.showFile((await import('../about/log-file')).logPath(ports.home)),
  }
}
