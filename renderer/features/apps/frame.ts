import type { AppPlace } from '@shared/ipc/mcp-apps'
import { APP_LIMITS, APP_SANDBOX, type AppNews, type OpenedApp } from '@shared/mcp-app'
import { toProblem, type Problem } from '@shared/problem'
import { call } from '../../app/bridge'
import { attempt } from '../../app/toasts'
import { surroundingsOf, systemIsDark } from './surroundings'

export type FrameNews =
  | Exclude<AppNews, { kind: 'message' }>
  | { kind: 'opened'; app: OpenedApp }
  | { kind: 'stopped'; problem: Problem }

/** Shows an app in `holder` and carries its messages. Gives the function that ends it. */
export function mountFrame(holder: HTMLElement, place: AppPlace, onNews: (news: FrameNews) => void) {
  const viewId = crypto.randomUUID()
  const frame = document.createElement('iframe')
  const [shown, listening] = [new AbortController(), new AbortController()]
  const stop = (problem: Problem) => shown.signal.aborted || onNews({ kind: 'stopped', problem })
  const fail = (error: unknown) => stop(toProblem(error))
  let second = { since: 0, messages: 0, characters: 0 }

  function relay(data: unknown) {
    if (performance.now() - second.since > 1000)
      second = { since: performance.now(), messages: 0, characters: 0 }
    const message = JSON.stringify(data ?? null)
    second.characters += message.length
    if (
      ++second.messages > APP_LIMITS.messagesPerSecond ||
      second.characters > APP_LIMITS.messageCharacters
    ) {
      listening.abort()
      stop({ code: 'app-flooded' })
      return
    }
    const isInUse = document.activeElement === frame && navigator.userActivation.isActive
    call('apps.post', { viewId, message, isInUse }).catch(fail)
  }

  function followWindow() {
    const report = () =>
      void call('apps.surround', { viewId, surroundings: surroundingsOf(holder) }).catch(fail)
    const [sizes, settings] = [new ResizeObserver(report), new MutationObserver(report)]
    sizes.observe(holder)
    settings.observe(document.documentElement, { attributeFilter: ['lang', 'data-theme'] })
    systemIsDark.addEventListener('change', report, { signal: shown.signal })
    shown.signal.addEventListener('abort', () =>
      [sizes, settings].forEach((observer) => observer.disconnect()),
    )
  }

  async function run() {
    const app = await call('apps.open', { ...place, viewId, surroundings: surroundingsOf(holder) })
    if (shown.signal.aborted) return
    const { origin } = new URL(app.url)
    addEventListener(
      'message',
      (event) => {
        if (event.source !== frame.contentWindow || event.origin !== origin) return
        try {
          relay(event.data)
        } catch (error) {
          fail(error)
        }
      },
      { signal: listening.signal },
    )
    let loads = 0
    frame.addEventListener('load', () => ++loads > 1 && stop({ code: 'app-left' }))
    frame.sandbox = APP_SANDBOX
    frame.allow = `focus-without-user-activation 'none'${app.writesClipboard ? '; clipboard-write' : ''}`
    frame.title = holder.dataset.title ?? ''
    frame.className = 'block size-full'
    frame.src = app.url
    holder.append(frame)
    followWindow()
    onNews({ kind: 'opened', app })

    for (let batch; (batch = await call('apps.next', viewId)).length;) {
      for (const news of batch) {
        if (news.kind === 'message') frame.contentWindow?.postMessage(news.message, origin)
        else if (!shown.signal.aborted) onNews(news)
      }
    }
  }
  run().catch(fail)

  return () => {
    shown.abort()
    frame.className = 'hidden'
    // Moved without being unloaded, so that the app can hear that it is about to go.
    if (frame.isConnected) document.body.moveBefore(frame, null)
    attempt(
      call('apps.close', viewId).finally(() => {
        listening.abort()
        frame.remove()
      }),
    )
  }
}
