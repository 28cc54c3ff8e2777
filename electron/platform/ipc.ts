import { ipcMain, type WebContents } from 'electron'
import type { Answer, Output } from '@shared/ipc/contract'
import type { Host } from '../host'
import { isAppUrl } from './protocol'
import { createWebRtcRemover } from './web-rtc'

/** Joins the one window to the host. No other frame or page is answered. */
export function connectWindow(contents: WebContents, host: Promise<Host>) {
  const removeWebRtc = createWebRtcRemover(contents)
  ipcMain.handle('call', async ({ senderFrame }, name: unknown, input: unknown): Promise<Answer<unknown>> => {
    if (senderFrame !== contents.mainFrame || !isAppUrl(senderFrame.url)) throw new Error('Unknown sender')
    if (name === 'apps.open') await removeWebRtc()
    return (await host).call(name, input)
  })
  // The frames of the page before are gone, and could not say so.
  contents.on(
    'did-navigate',
    () =>
      void host.then(
        ({ call }) => call('apps.closeAll', undefined),
        () => {},
      ),
  )
  host.then(
    ({ hub }) => hub.subscribe((update) => contents.isDestroyed() || contents.send('update', update)),
    () => {},
  )
}

export async function viewPage(host: Host, url: string) {
  const answer = (await host.call('apps.page', url)) as Answer<Output<'apps.page'>>
  return answer.ok ? answer.value : undefined
}
