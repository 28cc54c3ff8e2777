import { join } from 'node:path'
import { app, Menu } from 'electron'
import { connectWindow } from './platform/ipc'
import { claimDataFolder, electronPorts } from './platform/ports'
import { registerScheme, serveApp } from './platform/protocol'
import { bringForward, openWindow } from './platform/window'

async function run(home: string) {
  await app.whenReady()
  serveApp(join(__dirname, '../renderer'), async (id) => (await host).readBlob(id))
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
  Menu.setApplicationMenu(null)
  void run(home)
} else app.quit()
