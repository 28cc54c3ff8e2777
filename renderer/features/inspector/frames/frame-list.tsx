import { Copy } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import { VList, type VListHandle } from 'virtua'
import type { Frame, Recording } from '@shared/frame'
import { inspectorText } from '@shared/text/inspector'
import { useText } from '../../../app/text'
import { attempt, showToast } from '../../../app/toasts'
import { Button } from '../../../ui/button'
import { joinFacts } from '../../../ui/format'
import { FrameRow } from './frame-row'

/** Pixels from the end within which the list still counts as being at it. */
const NEAR_END = 8

interface FrameListProps extends Recording {
  timeOf(frame: Frame): string
  /** Stays at the newest frame until the person scrolls away or opens one. */
  follows?: boolean
  startsOpen?(frame: Frame): boolean
  empty?: string
}

/** Each frame's own text is spliced in as it is, so that nothing in it changes. */
const toLine = ({ at, direction, took, text }: Frame) =>
  `${JSON.stringify({ at: new Date(at), direction, took }).slice(0, -1)},"message":${text}}\n`

/** Fills the height of its column. */
export function FrameList({ frames, dropped, timeOf, follows, startsOpen, empty }: FrameListProps) {
  const t = useText(inspectorText)
  const list = useRef<VListHandle>(null)
  const isAtEnd = useRef(true)
  const lastOffset = useRef(0)
  const [chosen, setChosen] = useState<Record<number, boolean>>({})

  useEffect(() => {
    if (follows && isAtEnd.current && frames.length)
      list.current?.scrollToIndex(frames.length - 1, { align: 'end' })
  }, [follows, frames])

  function onScroll(offset: number) {
    const { scrollSize = 0, viewportSize = 0 } = list.current ?? {}
    if (offset + viewportSize >= scrollSize - NEAR_END) isAtEnd.current = true
    else if (offset < lastOffset.current) isAtEnd.current = false
    lastOffset.current = offset
  }

  async function copy() {
    await navigator.clipboard.writeText(frames.map(toLine).join(''))
    showToast({ text: t('copiedFrames', { count: frames.length }) })
  }

  const facts = [
    t('count', { count: frames.length }),
    dropped && t('dropped', { count: dropped }),
    t('masked'),
  ]
  return (
    <>
      <div className="relative min-h-0 grow overflow-hidden rounded-lg border">
        {frames.length ? (
          <VList
            className="absolute"
            ref={list}
            role="list"
            aria-label={t('frames')}
            data={frames}
            onScroll={onScroll}
          >
            {(frame, position) => {
              const isOpen = chosen[frame.index] ?? startsOpen?.(frame) ?? false
              function toggle() {
                isAtEnd.current = false
                setChosen({ ...chosen, [frame.index]: !isOpen })
                if (!isOpen) list.current?.scrollToIndex(position, { align: 'start' })
              }
              return (
                <FrameRow
                  key={frame.index}
                  frame={frame}
                  time={timeOf(frame)}
                  isOpen={isOpen}
                  onToggle={toggle}
                />
              )
            }}
          </VList>
        ) : (
          <p className="p-6 text-center text-muted">{empty}</p>
        )}
      </div>
      <div className="flex items-center gap-2">
        <p className="min-w-0 flex-1 text-xs text-muted">{joinFacts(facts)}</p>
        <Button look="quiet" icon={Copy} disabled={!frames.length} onClick={() => attempt(copy())}>
          {t('copyFrames')}
        </Button>
      </div>
    </>
  )
}
