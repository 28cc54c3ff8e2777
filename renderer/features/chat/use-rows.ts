import { useCallback, useEffect, useMemo } from 'react'
import { rowsOf } from '@shared/earlier'
import type { Message } from '@shared/message'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { attempt } from '../../app/toasts'

const none: Message[] = []

/** Rows are asked for in steps of this many, and at least this far ahead of the view. */
const STEP = 20

export type Rows = ReturnType<typeof useRows>

/** A transcript's rows by number. Of the start of a long one, only a stretch is at hand. */
export function useRows(chatId: string) {
  const messages = useApp(({ transcripts }) => transcripts[chatId] ?? none)
  const known = useApp((state) => state.earlier[chatId])
  const isCounted = known !== 'unread'

  useEffect(() => {
    if (isCounted) return undefined
    // The end is drawn first.
    const idle = requestIdleCallback(() => attempt(call('chat.readStart', chatId)), { timeout: 200 })
    return () => cancelIdleCallback(idle)
  }, [chatId, isCounted])

  const end = useMemo(() => rowsOf(messages), [messages])
  const { count = 0, from = 0, rows: stretch } = typeof known === 'object' ? known : {}
  const at = useCallback(
    (row: number) => (row < count ? stretch?.[row - from] : end[row - count]),
    [count, from, stretch, end],
  )

  /** The message that passes the test, among those at hand, and the number of its row. */
  function find(test: (message: Message) => boolean) {
    for (const [first, rows] of [[count, end] as const, [from, stretch ?? []] as const]) {
      for (const [offset, row] of rows.entries()) {
        const message = row.find(test)
        if (message) return { id: message.id, row: first + offset }
      }
    }
    return undefined
  }

  return { length: count + end.length, earlierCount: count, isCounted, at, find }
}

/** Keeps the rows around these at hand. */
export function useStretch(chatId: string, { earlierCount, at }: Rows, shown: number[]) {
  const first = Math.max(0, Math.floor((shown[0] ?? Infinity) / STEP - 1) * STEP)
  const last = Math.min(earlierCount - 1, Math.ceil((shown.at(-1) ?? 0) / STEP + 1) * STEP)
  const isMissing = first <= last && !(at(first) && at(last))
  useEffect(() => {
    if (isMissing) attempt(call('chat.showRows', { chatId, first, last }))
  }, [chatId, first, last, isMissing])
}
