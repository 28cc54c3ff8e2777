import { join } from 'node:path'
import { app, Menu } from 'electron'
import { connectWindow, viewPage } from './platform/ipc'
import { claimDataFolder, electronPorts } from './platform/ports'
import { registerScheme, serveApp, serveViews } from './platform/protocol'
import { prepareWebRtcRemoval } from './platform/web-rtc'
import { bringForward, openWindow } from './platform/window'

async function run(home: string) {
  await app.whenReady()
  serveApp(join(__dirname, '../renderer'), async (id) => (await host).readBlob(id))
  serveViews(async (url) => viewPage(await host, url))
  const window = openWindow(join(__dirname, '../preload/preload.js'))
  app.on('second-instance', () => bringForward(window))

  // The page's process starts while the host loads.
  const host = import('./host').then(({ createHost }) => {
    const created = createHost(electronPorts(home, __dirname))
    created.restore()
    return created
  })
  connectWindow(window.webContents, host)
  const { joinDesktop } = await import('./platform/desktop')
  await joinDesktop(window, host)
}

const home = claimDataFolder()
if (app.requestSingleInstanceLock()) {
  registerScheme()
  prepareWebRtcRemoval()
  Menu.setApplicationMenu(null)
  void run(home)
} else app.quit()
