import { Notification, type BrowserWindow } from 'electron'
import { desktopText } from '@shared/text/desktop'
import { fill } from '@shared/text/phrase'
import type { Host } from '../host'
import { bringForward } from './window'

/** Tells the person, once, that something waits for them while they are in another window. */
export function callForAttention(window: BrowserWindow, host: Host) {
  let known = new Set<string>()
  let shown: Notification | undefined

  function dismiss() {
    shown?.close()
    shown = undefined
    if (!window.isDestroyed()) window.flashFrame(false)
  }

  window.on('focus', dismiss)
  host.hub.subscribe((update) => {
    if (!('event' in update) || !update.event.type.startsWith('request')) return
    const { requests, settings } = host.hub.state
    const fresh = requests.find(({ id }) => !known.has(id))
    known = new Set(requests.map(({ id }) => id))
    if (!requests.length) dismiss()
    if (!fresh || shown || window.isDestroyed() || window.isFocused()) return

    window.flashFrame(true)
    // Some Linux desktops read markup in a notification.
    const server = fresh.server.replace(/[<>&]/g, ' ')
    shown = new Notification({
      title: fill(desktopText.waitingTitle, settings.shownLanguage),
      body: fill(desktopText[fresh.kind], settings.shownLanguage, { server }),
    })
    shown.on('click', () => {
      bringForward(window)
      if (fresh.chatId) void host.call('chat.open', fresh.chatId)
    })
    shown.show()
  })
}
