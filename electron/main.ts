import { join } from 'node:path'
import { app, Menu } from 'electron'
import { rerunWithoutDisplay } from './platform/command-line'
import { confineFrames } from './platform/frame-switches'
import { connectWindow, viewPage } from './platform/ipc'
import { watchOpenedBundles } from './platform/opened-bundles'
import { claimDataFolder, electronPorts, restart, writeFault } from './platform/ports'
import { registerScheme, serveApp, serveViews } from './platform/protocol'
import { bringForward, openWindow } from './platform/window'

async function run(home: string, folderFault: unknown) {
  const offerBundlesIn = watchOpenedBundles()
  await app.whenReady()
  serveApp(join(__dirname, '../renderer'), async (id) => (await host).readBlob(id))
  serveViews(async (url) => viewPage(await host, url))
  const window = openWindow(join(__dirname, '../preload/preload.js'))
  app.on('second-instance', () => bringForward(window))

  // The page's process starts while the host loads.
  const started = import('./start').then(({ startHost }) =>
    startHost({ ...electronPorts(home, __dirname), folderFault, restart }),
  )
  const host = started.then((start) => start.host)
  connectWindow(window.webContents, host, async (name, input) => (await started).call(name, input))
  const { joinDesktop } = await import('./platform/desktop')
  joinDesktop(window, await host)
  offerBundlesIn((await host).hub)
}

function openApp() {
  const home = claimDataFolder()
  const hasLock = app.requestSingleInstanceLock()
  // The lock is a file, so it is also refused where none can be made. The window then opens only to say so.
  const folderFault = hasLock ? undefined : writeFault()
  if (hasLock || folderFault) {
    registerScheme()
    confineFrames()
    Menu.setApplicationMenu(null)
    void run(home, folderFault)
  } else app.quit()
}

function runCommandLine() {
  rerunWithoutDisplay()
  void import('./cli')
}

if (app.commandLine.hasSwitch('cli')) runCommandLine()
else openApp()
