import { ipcMain, type WebContents } from 'electron'
import type { Answer, Output } from '@shared/ipc/contract'
import type { Update } from '@shared/state'
import type { Dispatch } from '../calls/dispatch'
import type { Host } from '../host'
import { isAppUrl } from './protocol'
import { createWebRtcRemover } from './web-rtc'

/** Milliseconds. A step of the loop makes a dozen events, and the window need not draw each. */
const BATCH_TIME = 16

/** Sends the first update at once, and gathers those that follow closely. */
function createOutbox(contents: WebContents) {
  let waiting: Update[] = []
  let timer: NodeJS.Timeout | undefined

  function flush() {
    if (waiting.length && !contents.isDestroyed()) contents.send('update', JSON.stringify(waiting))
    waiting = []
  }

  function tick() {
    timer = waiting.length ? setTimeout(tick, BATCH_TIME) : undefined
    flush()
  }

  return {
    flush,
    add(update: Update) {
      waiting.push(update)
      if (!timer) tick()
    },
  }
}

/** Joins the one window to the host. No other frame or page is answered. */
export function connectWindow(contents: WebContents, host: Promise<Host>, call: Dispatch) {
  const outbox = createOutbox(contents)
  const removeWebRtc = createWebRtcRemover(contents)
  ipcMain.handle('call', async ({ senderFrame }, name: unknown, input: unknown): Promise<Answer<unknown>> => {
    if (senderFrame !== contents.mainFrame || !isAppUrl(senderFrame.url)) throw new Error('Unknown sender')
    if (name === 'apps.open') await removeWebRtc()
    const answer = await call(name, input)
    // The window may count on seeing what a call did by the time that it has its answer.
    outbox.flush()
    return answer
  })
  // The frames of the page before are gone, and could not say so.
  contents.on('did-navigate', () => void call('apps.closeAll', undefined))
  void host.then(({ hub }) => hub.subscribe(outbox.add))
}

export async function viewPage(host: Host, url: string) {
  const answer = (await host.call('apps.page', url)) as Answer<Output<'apps.page'>>
  return answer.ok ? answer.value : undefined
}
