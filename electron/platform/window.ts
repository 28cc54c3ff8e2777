import {
  app,
  BrowserWindow,
  session,
  type WebContents,
  type WebContentsWillFrameNavigateEventParams,
} from 'electron'
import { isWebAddress } from '@shared/links'
import { APP_SCHEME } from '@shared/mcp-app'
import { appUrl, isAppUrl } from './protocol'
import { recallWindow, rememberWindow } from './window-memory'

/** Only the window may point an app's frame anywhere. Frames within an app answer to that app's policy. */
function mayNavigate(
  { mainFrame }: WebContents,
  { url, frame, initiator, isMainFrame }: WebContentsWillFrameNavigateEventParams,
) {
  if (isMainFrame) return isAppUrl(url)
  if (frame?.parent === mainFrame) return initiator === mainFrame && url.startsWith(`${APP_SCHEME}://`)
  return isWebAddress(url)
}

function lockDown() {
  const own = session.defaultSession
  const allowed = (permission: string) => permission === 'clipboard-sanitized-write'
  own.setPermissionRequestHandler((_contents, permission, answer) => answer(allowed(permission)))
  own.setPermissionCheckHandler((_contents, permission) => allowed(permission))
  // With any language set, Chromium downloads its dictionary.
  own.setSpellCheckerLanguages([])
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
    contents.on('will-frame-navigate', (event) => mayNavigate(contents, event) || event.preventDefault())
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
  void window.loadURL(appUrl)
  return window
}

export function bringForward(window: BrowserWindow) {
  if (window.isMinimized()) window.restore()
  window.show()
  window.focus()
}
