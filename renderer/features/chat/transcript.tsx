import { ArrowDown } from 'lucide-react'
import { useEffect, useImperativeHandle, useMemo, useRef } from 'react'
import { Virtualizer, type VirtualizerHandle } from 'virtua'
import { comparisonOf } from '@shared/branches'
import type { Message } from '@shared/message'
import { chatText } from '@shared/text/chat'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { IconButton } from '../../ui/button'
import { useJump } from '../search/use-jump'
import { selectOpenChat } from './chat-actions'
import { Comparison } from './comparison'
import { MessageRow } from './message-row'
import { useFollow } from './use-follow'
import { NEARBY, useNearbyRows } from './use-nearby-rows'
import { OnSwitch } from './versions'

const none: Message[] = []

/** Pixels. The list's own guess is far less, and it would draw dozens of rows to fill the view. */
const USUAL_ROW_HEIGHT = 280

/** Where each row starts. A row is one message, or all the columns of a comparison. */
function rowStarts(messages: Message[]): number[] {
  const starts: number[] = []
  messages.forEach((message, at) => {
    const comparison = comparisonOf(message)
    if (!comparison || comparison !== comparisonOf(messages[at - 1])) starts.push(at)
  })
  return starts
}

export function Transcript({ chatId }: { chatId: string }) {
  const t = useText(chatText)
  const messages = useApp(({ transcripts }) => transcripts[chatId] ?? none)
  const isRunning = useApp(({ runs }) => chatId in runs)
  const scroller = useRef<HTMLDivElement>(null)
  const list = useRef<VirtualizerHandle>(null)
  const byMessage = useRef<VirtualizerHandle>(null)
  const leafId = useApp((state) => selectOpenChat(state)?.leafId)
  const starts = useMemo(() => rowStarts(messages), [messages])
  const { isAway, follow, stopFollowing } = useFollow(scroller)
  const nearby = useNearbyRows(list, starts.length)

  useEffect(() => {
    if (isRunning) follow()
  }, [isRunning, follow])

  // A jump counts messages, and the list counts rows.
  useImperativeHandle(byMessage, () => ({
    ...list.current!,
    getItemOffset: (index) =>
      list.current?.getItemOffset(starts.findLastIndex((start) => start <= index)) ?? 0,
  }))
  useJump({ chatId, scroller, list: byMessage, stopFollowing })

  function drawRow(start: number, row: number) {
    const steps = messages.slice(start, starts[row + 1])
    const message = steps[0]!
    const isLastRow = row === starts.length - 1
    // The list turns pointer events off while it scrolls, which is all the time during a stream.
    return comparisonOf(message) ? (
      <div key={message.id} className="pointer-events-auto">
        <Comparison
          steps={steps}
          chosenId={messages[start + steps.length]?.parentId ?? leafId}
          isLast={isLastRow}
        />
      </div>
    ) : (
      <div key={message.id} data-message={message.id} className="pointer-events-auto">
        <MessageRow
          message={message}
          opensTurn={messages[start - 1]?.role !== 'assistant'}
          isLast={isLastRow}
        />
      </div>
    )
  }

  return (
    <div className="relative min-h-0 flex-1">
      <div
        ref={scroller}
        role="log"
        aria-label={t('transcript')}
        // Streaming text would be read out piece by piece. The announcer reads each finished answer.
        aria-live="off"
        aria-busy={isRunning}
        tabIndex={0}
        className="h-full overflow-y-auto -outline-offset-2 [overflow-anchor:none] [scrollbar-gutter:stable_both-edges]"
      >
        <OnSwitch value={stopFollowing}>
          <Virtualizer
            ref={list}
            data={starts}
            bufferSize={NEARBY}
            keepMounted={nearby.rows}
            onScroll={nearby.measure}
            itemSize={USUAL_ROW_HEIGHT}
          >
            {drawRow}
          </Virtualizer>
        </OnSwitch>
      </div>
      {isAway && (
        <IconButton
          look="plain"
          icon={ArrowDown}
          label={t('toLatest')}
          onClick={follow}
          className="absolute bottom-2 left-1/2 -translate-x-1/2 rounded-full! shadow-float"
        />
      )}
    </div>
  )
}
