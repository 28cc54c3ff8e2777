import { ArrowDown } from 'lucide-react'
import { useEffect, useMemo, useRef } from 'react'
import { Virtualizer, type VirtualizerHandle } from 'virtua'
import { comparisonOf } from '@shared/branches'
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
import { useIsRunning } from './use-open-chat'
import { useRows, useStretch } from './use-rows'
import { OnSwitch } from './versions'

/** Pixels. The list's own guess is far less, and it would draw dozens of rows to fill the view. */
const USUAL_ROW_HEIGHT = 280

export function Transcript({ chatId }: { chatId: string }) {
  const t = useText(chatText)
  const rows = useRows(chatId)
  const isRunning = useIsRunning(chatId)
  const scroller = useRef<HTMLDivElement>(null)
  const list = useRef<VirtualizerHandle>(null)
  const leafId = useApp((state) => selectOpenChat(state)?.leafId)
  const data = useMemo(() => ({ length: rows.length }), [rows.length])
  const { isAway, follow, stopFollowing } = useFollow(scroller)
  const nearby = useNearbyRows(list, rows)
  useStretch(chatId, rows, nearby.rows)

  // Home may come before the earlier rows have been counted.
  const wantsTop = useRef(false)
  useEffect(() => {
    if (rows.isCounted && wantsTop.current) list.current?.scrollToIndex(0)
  }, [rows.isCounted])

  useEffect(() => {
    if (isRunning) follow()
  }, [isRunning, follow])

  useJump({ chatId, scroller, list, rows, stopFollowing })

  function drawRow(_item: unknown, row: number) {
    const steps = rows.at(row)
    if (!steps) return <div key={row} style={{ height: USUAL_ROW_HEIGHT }} />
    const [message] = steps
    const isLastRow = row === rows.length - 1
    // The list turns pointer events off while it scrolls, which is all the time during a stream.
    return comparisonOf(message) ? (
      <div key={message.id} className="pointer-events-auto">
        <Comparison steps={steps} chosenId={rows.at(row + 1)?.[0].parentId ?? leafId} isLast={isLastRow} />
      </div>
    ) : (
      <div key={message.id} data-message={message.id} className="pointer-events-auto">
        <MessageRow
          message={message}
          opensTurn={rows.at(row - 1)?.[0].role !== 'assistant'}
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
        onKeyDown={({ key, target }) => (wantsTop.current = key === 'Home' && target === scroller.current)}
        // Without a layer of its own, all that is in view is drawn again for each scroll. An opaque one keeps text sharp.
        className="h-full overflow-y-auto bg-page will-change-scroll -outline-offset-2 [overflow-anchor:none] [scrollbar-gutter:stable_both-edges]"
      >
        <OnSwitch value={stopFollowing}>
          <Virtualizer
            ref={list}
            data={data}
            shift={nearby.isRenumbered}
            bufferSize={NEARBY}
            keepMounted={nearby.rows}
            onScroll={nearby.measure}
            onResize={nearby.measure}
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
