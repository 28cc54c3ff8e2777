import { ArrowDown } from 'lucide-react'
import { useEffect, useRef } from 'react'
import { Virtualizer } from 'virtua'
import type { Message } from '@shared/message'
import { chatText } from '@shared/text/chat'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { IconButton } from '../../ui/button'
import { MessageRow } from './message-row'
import { useFollow } from './use-follow'

const none: Message[] = []

export function Transcript({ chatId }: { chatId: string }) {
  const t = useText(chatText)
  const messages = useApp(({ transcripts }) => transcripts[chatId] ?? none)
  const isRunning = useApp(({ runs }) => chatId in runs)
  const scroller = useRef<HTMLDivElement>(null)
  const { isFollowing, follow } = useFollow(scroller)

  useEffect(() => {
    if (isRunning) follow()
  }, [isRunning, follow])

  return (
    <div className="relative min-h-0 flex-1">
      <div
        ref={scroller}
        role="log"
        aria-label={t('transcript')}
        aria-busy={isRunning}
        tabIndex={0}
        className="h-full overflow-y-auto -outline-offset-2 [overflow-anchor:none] [scrollbar-gutter:stable_both-edges]"
      >
        <Virtualizer data={messages} bufferSize={400}>
          {(message, index) => (
            <MessageRow
              key={message.id}
              message={message}
              opensTurn={messages[index - 1]?.role !== 'assistant'}
              isLast={index === messages.length - 1}
            />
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
