import { ipcMain, type WebContents } from 'electron'
import type { Answer } from '@shared/ipc/contract'
import type { Host } from '../host'
import { isAppUrl } from './protocol'

/** Joins the one window to the host. No other frame or page is answered. */
export function connectWindow(contents: WebContents, host: Promise<Host>) {
  ipcMain.handle('call', async ({ senderFrame }, name: unknown, input: unknown): Promise<Answer<unknown>> => {
    if (senderFrame !== contents.mainFrame || !isAppUrl(senderFrame.url)) throw new Error('Unknown sender')
    return (await host).call(name, input)
  })
  host.then(
    ({ hub }) => hub.subscribe((update) => contents.isDestroyed() || contents.send('update', update)),
    () => {},
  )
}
