import { ipcMain, type WebContents } from 'electron'
import type { Answer, CallName, Output } from '@shared/ipc/contract'
import type { Dispatch } from '../calls/dispatch'
import type { Host } from '../host'
import { createOutbox } from './outbox'
import { isAppUrl } from './protocol'
import { createWebRtcRemover } from './web-rtc'

/** The window asks these as it draws, and they change nothing. Sending it more to draw with each answer would never end. */
const ASKED_WHILE_DRAWING = new Set<unknown>(['apps.exists', 'chat.context'] satisfies CallName[])

/** Joins the one window to the host. No other frame or page is answered. */
export function connectWindow(contents: WebContents, host: Promise<Host>, call: Dispatch) {
  const outbox = createOutbox((updates) => {
    if (!contents.isDestroyed()) contents.send('update', JSON.stringify(updates))
  })
  const removeWebRtc = createWebRtcRemover(contents)
  const subscribed = host.then(({ hub }) => hub.subscribe(outbox.add))
  ipcMain.handle('call', async ({ senderFrame }, name: unknown, input: unknown): Promise<Answer<unknown>> => {
    if (senderFrame !== contents.mainFrame || !isAppUrl(senderFrame.url)) throw new Error('Unknown sender')
    if (name === 'apps.open') await removeWebRtc()
    // After a long start the page is already waiting, and its snapshot must not go out before anyone listens.
    if (name === 'app.sync') await subscribed
    const answer = await call(name, input)
    // The window may count on seeing what a call did by the time that it has its answer.
    if (!ASKED_WHILE_DRAWING.has(name)) outbox.flush()
    return answer
  })
  // The frames of the page before are gone, and could not say so.
  contents.on('did-navigate', () => void call('apps.closeAll', undefined))
}

export async function viewPage(host: Host, url: string) {
  const answer = (await host.call('apps.page', url)) as Answer<Output<'apps.page'>>
  return answer.ok ? answer.value : undefined
}
