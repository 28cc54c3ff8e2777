import { app, dialog, nativeTheme, type BrowserWindow } from 'electron'
import type { CommandName } from '@shared/commands'
import { explain, toProblem } from '@shared/problem'
import type { SettingsView } from '@shared/settings'
import { desktopText } from '@shared/text/desktop'
import { fill, languageFor } from '@shared/text/phrase'
import type { Host } from '../host'
import { callForAttention } from './attention'
import { offerContextMenu, setMenu } from './menu'
import { createTray } from './tray'
import { bringForward } from './window'

function showFatal(error: unknown) {
  const language = languageFor(app.getLocale())
  const problem = toProblem(error)
  const { cause, fix } = explain(problem, language)
  const text = [cause, problem.detail, fix].filter(Boolean).join('\n\n')
  console.error(text)
  dialog.showErrorBox(fill(desktopText.cannotStart, language), text)
  app.exit(1)
}

function followSettings(window: BrowserWindow, { hub }: Host) {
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
    if (settings.shownLanguage !== applied?.shownLanguage) setMenu(settings.shownLanguage, run)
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
export async function joinDesktop(window: BrowserWindow, opening: Promise<Host>) {
  try {
    const host = await opening
    closeBeforeQuit(window, host)
    followSettings(window, host)
    offerContextMenu(window.webContents, () => host.hub.state.settings.shownLanguage)
    callForAttention(window, host)
    // Without a listener Electron shows a stack trace in a dialog that blocks every stream.
    process.on('uncaughtException', host.log).on('unhandledRejection', host.log)
  } catch (error) {
    showFatal(error)
  }
}
