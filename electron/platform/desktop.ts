import { app, dialog, nativeTheme, type BrowserWindow } from 'electron'
import { explain, toProblem } from '@shared/problem'
import type { SettingsView } from '@shared/settings'
import { desktopText } from '@shared/text/desktop'
import { fill, languageFor } from '@shared/text/phrase'
import type { Host } from '../host'
import { callForAttention } from './attention'
import { offerContextMenu, setMenu } from './menu'

function showFatal(error: unknown) {
  const language = languageFor(app.getLocale())
  const problem = toProblem(error)
  const { cause, fix } = explain(problem, language)
  const text = [cause, problem.detail, fix].filter(Boolean).join('\n\n')
  console.error(text)
  dialog.showErrorBox(fill(desktopText.cannotStart, language), text)
  app.exit(1)
}

function followSettings({ hub }: Host) {
  let applied: SettingsView | undefined
  function apply() {
    const { settings } = hub.state
    if (settings === applied) return
    nativeTheme.themeSource = settings.theme ?? 'system'
    if (settings.shownLanguage !== applied?.shownLanguage) setMenu(settings.shownLanguage)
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
  if (process.platform !== 'darwin') return
  // On macOS an app outlives its window.
  app.on('activate', () => window.show())
  window.on('close', (event) => {
    if (quitting) return
    event.preventDefault()
    window.hide()
  })
}

/** Ties the host to the desktop: menus, theme, notifications and quitting. */
export async function joinDesktop(window: BrowserWindow, opening: Promise<Host>) {
  try {
    const host = await opening
    closeBeforeQuit(window, host)
    followSettings(host)
    offerContextMenu(window.webContents, () => host.hub.state.settings.shownLanguage)
    callForAttention(window, host)
    // Without a listener Electron shows a stack trace in a dialog that blocks every stream.
    process.on('uncaughtException', host.log).on('unhandledRejection', host.log)
  } catch (error) {
    showFatal(error)
  }
}
