import { setImmediate } from 'node:timers/promises'
import type { WebContents } from 'electron'

const REMOVAL = 'delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection'

/**
 * Gives a function that takes WebRTC away from every frame made in the window after it returns. WebRTC reaches any
 * host whatever the content security policy says, and Chromium has no switch for it. Only a debugger's script also
 * runs first in the blank frames that a page could make to get a fresh copy.
 */
export function createWebRtcRemover({ debugger: protocol }: WebContents): () => Promise<unknown> {
  let watching: Promise<unknown> | undefined

  const holdNewTargets = (session?: string) =>
    protocol.sendCommand(
      'Target.setAutoAttach',
      { autoAttach: true, waitForDebuggerOnStart: true, flatten: true },
      session,
    )

  async function release({ sessionId, targetInfo }: { sessionId: string; targetInfo: { type: string } }) {
    const send = (method: string, params?: object) => protocol.sendCommand(method, params, sessionId)
    const isFrame = targetInfo.type === 'iframe'
    // Chromium announces a frame before it holds it, and would miss a release sent from within the event.
    await setImmediate()
    // A held frame answers nothing until it is released, and then takes its commands in order.
    await Promise.all([
      isFrame && send('Page.enable'),
      isFrame && send('Page.addScriptToEvaluateOnNewDocument', { source: REMOVAL, runImmediately: true }),
      isFrame && holdNewTargets(sessionId),
      send('Runtime.runIfWaitingForDebugger'),
    ])
  }

  protocol.on('detach', () => (watching = undefined))
  protocol.on('message', (_event, method, params: Parameters<typeof release>[0]) => {
    // A frame can be gone before it answers.
    if (method === 'Target.attachedToTarget') release(params).catch(() => {})
  })

  return () => {
    if (!protocol.isAttached()) protocol.attach()
    return (watching ??= holdNewTargets())
  }
}
