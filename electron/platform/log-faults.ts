import { app, type Details, type RenderProcessGoneDetails, type WebContents } from 'electron'
import type { Diagnosis } from '@shared/server'
import type { Host } from '../host'

/** Logs what goes wrong where no caller can catch it. */
export function logFaults(contents: WebContents, { hub, log }: Host) {
  // Without a listener Electron shows a stack trace in a dialog that blocks every stream.
  process.on('uncaughtException', log).on('unhandledRejection', log)

  function ended(name: string, { reason, exitCode }: Details | RenderProcessGoneDetails) {
    if (reason !== 'clean-exit') log(`The ${name} process ended: ${reason}, exit ${exitCode}`)
  }
  app.on('child-process-gone', (_event, details) => ended(details.serviceName ?? details.type, details))
  contents.on('render-process-gone', (_event, details) => ended('window', details))

  contents.on('console-message', ({ message, frame, sourceId, lineNumber }) => {
    // Other frames belong to MCP Apps, whose words are a server's.
    if (frame === contents.mainFrame && message.startsWith('Uncaught'))
      log(`In the window: ${message} (${sourceId}:${lineNumber})`)
  })

  const logged = new WeakSet<Diagnosis>()
  hub.subscribe((update) => {
    if (!('event' in update) || update.event.type !== 'server') return
    const { name, state } = update.event.server
    if (!('diagnosis' in state) || logged.has(state.diagnosis)) return
    logged.add(state.diagnosis)
    const { problem, exitCode = 'none' } = state.diagnosis
    log(`Server ${name} stopped: ${problem.code}, exit ${exitCode}`)
  })
}
