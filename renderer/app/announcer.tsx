import { useEffect, useState } from 'react'
import { explain } from '@shared/problem'
import type { AppState } from '@shared/state'
import { desktopText } from '@shared/text/desktop'
import { fill } from '@shared/text/phrase'
import { shellText } from '@shared/text/shell'
import { useApp } from './state'

const LONGEST = 4000

function news(now: AppState, before: AppState): string | undefined {
  const language = now.settings.shownLanguage
  const request =
    now.requests !== before.requests &&
    now.requests.find(({ id }) => !before.requests.some((old) => old.id === id))
  if (request) return fill(desktopText[request.kind], language, { server: request.server })

  const chatId = now.runs !== before.runs && Object.keys(before.runs).find((id) => !now.runs[id])
  if (!chatId) return undefined
  const last = now.transcripts[chatId]?.at(-1)
  if (chatId !== now.openChatId || last?.role !== 'assistant') {
    return fill(shellText.answeredElsewhere, language, {
      title: now.chats.find(({ id }) => id === chatId)?.title ?? '',
    })
  }
  if (last.status.kind === 'failed') return explain(last.status.problem, language).cause
  return fill(shellText.answered, language, { text: last.text.slice(0, LONGEST) })
}

/** Tells a screen reader of finished answers and new requests. */
export function Announcer() {
  const [said, setSaid] = useState({ text: '', count: 0 })
  useEffect(
    () =>
      useApp.subscribe((now, before) => {
        const text = news(now, before)
        if (text) setSaid(({ count }) => ({ text, count: count + 1 }))
      }),
    [],
  )
  return (
    <div aria-live="polite" className="sr-only">
      {/* A name and not text, so that the answer is not in the page twice when it is selected or searched. */}
      {said.text && <span key={said.count} role="img" aria-label={said.text} />}
    </div>
  )
}
