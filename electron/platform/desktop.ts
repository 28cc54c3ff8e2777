import { app, nativeTheme, powerMonitor, type BrowserWindow } from 'electron'
import type { CommandName } from '@shared/commands'
import type { SettingsView } from '@shared/settings'
import type { Host } from '../host'
import { callForAttention } from './attention'
import { reloadAfterCrashes } from './crashes'
import { logFaults } from './log-faults'
import { offerContextMenu, setMenu } from './menu'
import { createTray } from './tray'
import { bringForward } from './window'

function followSettings(window: BrowserWindow, { hub, call }: Host) {
  function run(command: CommandName) {
    bringForward(window)
    hub.emit({ type: 'command', command })
  }
  const updateTray = createTray(window, () => run('newChat'))
  let applied: SettingsView | undefined
  function apply() {
    const { settings } = hub.state
    if (settings === applied) return
    nativeTheme.themeSource = settings.theme ?? 'system'
    if (settings.shownLanguage !== applied?.shownLanguage) setMenu(settings.shownLanguage, run, call)
    updateTray(settings)
    applied = settings
  }
  apply()
  hub.subscribe(apply)
}

function closeBeforeQuit(window: BrowserWindow, host: Host) {
  let quitting = false
  app.on('before-quit', () => (quitting = true))
  app.once('will-quit', (event) => {
    event.preventDefault()
    void host.close().finally(() => app.exit())
  })
  app.on('activate', () => window.show())
  window.on('close', (event) => {
    // With a tray icon, and always on macOS, the app outlives its window.
    if (quitting || !(host.hub.state.settings.tray || process.platform === 'darwin')) return
    event.preventDefault()
    window.hide()
  })
}

/** Ties the host to the desktop: menus, theme, notifications and quitting. */
export function joinDesktop(window: BrowserWindow, host: Host) {
  logFaults(window.webContents, host)
  closeBeforeQuit(window, host)
  followSettings(window, host)
  offerContextMenu(window.webContents, () => host.hub.state.settings.shownLanguage)
  callForAttention(window, host)
  reloadAfterCrashes(window, host)
  powerMonitor.on('resume', host.reconnect)
}
