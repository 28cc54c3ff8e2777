import { app, dialog, type BrowserWindow } from 'electron'
import { AFTER_CRASH } from '@shared/storage'
import { fill } from '@shared/text/phrase'
import { recoveryText } from '@shared/text/recovery'
import type { Host } from '../host'
import { appUrl } from './protocol'

const MOST_RELOADS = 3
/** Milliseconds after which a crash is forgiven. */
const MEMORY = 60_000

/** The main process holds all state, so a crashed page only has to load again, unless what it shows is the cause. */
export function reloadAfterCrashes(window: BrowserWindow, { hub, call, log }: Host) {
  let crashes: number[] = []

  async function mayGoOn(): Promise<boolean> {
    crashes = [...crashes.filter((at) => Date.now() - at < MEMORY), Date.now()]
    if (crashes.length <= MOST_RELOADS) return true
    crashes = []
    const t = (key: keyof typeof recoveryText) => fill(recoveryText[key], hub.state.settings.shownLanguage)
    const { response } = await dialog.showMessageBox(window, {
      type: 'error',
      message: t('keepsCrashing'),
      detail: t('keepsCrashingDetail'),
      buttons: [t('openNewChat'), t('quit')],
      cancelId: 1,
    })
    if (response === 0) await call('chat.new', undefined)
    return response === 0
  }

  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit') return
    // Chromium is still clearing the old page away during this event.
    setImmediate(() => {
      if (window.isDestroyed()) return
      mayGoOn()
        .then((goesOn) => (goesOn ? window.loadURL(appUrl + AFTER_CRASH) : app.quit()))
        .catch(log)
    })
  })
}
