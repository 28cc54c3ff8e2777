import { app, BrowserWindow, session } from 'electron'
import { appUrl, isAppUrl } from './protocol'
import { recallWindow, rememberWindow } from './window-memory'

function lockDown() {
  const own = session.defaultSession
  const allowed = (permission: string) => permission === 'clipboard-sanitized-write'
  own.setPermissionRequestHandler((_contents, permission, answer) => answer(allowed(permission)))
  own.setPermissionCheckHandler((_contents, permission) => allowed(permission))
  // With any language set, Chromium downloads its dictionary.
  own.setSpellCheckerLanguages([])
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
    contents.on('will-navigate', (event) => isAppUrl(event.url) || event.preventDefault())
  })
}

export function openWindow(preload: string): BrowserWindow {
  lockDown()
  const { bounds, maximized, dark } = recallWindow()
  const window = new BrowserWindow({
    ...bounds,
    minWidth: 720,
    minHeight: 480,
    title: 'Parley',
    autoHideMenuBar: true,
    backgroundColor: dark ? '#1b1c20' : '#ffffff',
    webPreferences: { preload, sandbox: true, contextIsolation: true, spellcheck: false },
  })
  if (maximized) window.maximize()
  rememberWindow(window)
  // The main process holds all state, so a crashed page only has to load again.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.reload()
  })
  void window.loadURL(appUrl)
  return window
}

export function bringForward(window: BrowserWindow) {
  if (window.isMinimized()) window.restore()
  window.show()
  window.focus()
}
