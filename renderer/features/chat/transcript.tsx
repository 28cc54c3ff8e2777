import { ArrowDown } from 'lucide-react'
import { useEffect, useRef } from 'react'
import { Virtualizer, type VirtualizerHandle } from 'virtua'
import type { Message } from '@shared/message'
import { chatText } from '@shared/text/chat'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { IconButton } from '../../ui/button'
import { useJump } from '../search/use-jump'
import { MessageRow } from './message-row'
import { useFollow } from './use-follow'

const none: Message[] = []

export function Transcript({ chatId }: { chatId: string }) {
  const t = useText(chatText)
  const messages = useApp(({ transcripts }) => transcripts[chatId] ?? none)
  const isRunning = useApp(({ runs }) => chatId in runs)
  const scroller = useRef<HTMLDivElement>(null)
  const list = useRef<VirtualizerHandle>(null)
  const { isFollowing, follow, stopFollowing } = useFollow(scroller)

  useEffect(() => {
    if (isRunning) follow()
  }, [isRunning, follow])

  useJump({ chatId, scroller, list, stopFollowing })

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
        <Virtualizer ref={list} data={messages} bufferSize={400}>
          {(message, index) => (
            // The list turns pointer events off while it scrolls, which is all the time during a stream.
            <div key={message.id} data-message={message.id} className="pointer-events-auto">
              <MessageRow
                message={message}
                opensTurn={messages[index - 1]?.role !== 'assistant'}
                isLast={index === messages.length - 1}
              />
            </div>
          )}
        </Virtualizer>
      </div>
      {!isFollowing && (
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
