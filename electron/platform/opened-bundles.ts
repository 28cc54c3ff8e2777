import { app } from 'electron'
import { bundlesAmong } from '../install/arguments'
import type { Hub } from '../hub'

/** Must run before the app is ready, because macOS hands over the file that launched it before then. */
export function watchOpenedBundles(): (hub: Hub) => void {
  let hub: Hub | undefined
  const early: string[] = []

  function open(paths: string[]) {
    if (!hub) return void early.push(...paths)
    if (!paths.length) return
    const openedBundles = [...new Set([...(hub.state.openedBundles ?? []), ...paths])]
    hub.emit({ type: 'set', patch: { openedBundles } })
  }

  open(bundlesAmong(process.argv, process.cwd()))
  app.on('second-instance', (_event, args, folder) => open(bundlesAmong(args, folder)))
  app.on('open-file', (event, path) => {
    event.preventDefault()
    open(bundlesAmong([path], '/'))
    // The window may be hidden.
    if (hub) app.emit('activate')
  })
  return (ready) => {
    hub = ready
    open(early)
  }
}
