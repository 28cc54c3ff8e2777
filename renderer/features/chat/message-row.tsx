import { ChevronRight } from 'lucide-react'
import { memo, useState } from 'react'
import { isUnfinished, type AssistantMessage, type Message } from '@shared/message'
import { parseModelRef } from '@shared/model-choice'
import { chatText } from '@shared/text/chat'
import { useText } from '../../app/text'
import { LazyMarkdown } from '../../markdown/lazy-markdown'
import { PlainText } from '../../markdown/plain-text'
import { Spinner } from '../../ui/button'
import { ErrorBoundary } from '../../ui/error-boundary'
import { ProblemNote } from '../../ui/problem-note'
import { BatchApproval } from '../approvals/batch-approval'
import { Attachments } from '../attachments/attachments'
import { AnswerEnding } from './answer-ending'
import { AnswerFooter } from './answer-footer'
import { Question } from './question'
import { SummaryRow } from './summary-row'
import { ToolCard } from './tool-card'
import { Versions } from './versions'

interface RowProps<Shown = Message> {
  message: Shown
  /** The first step after the person's message. */
  opensTurn: boolean
  isLast: boolean
}

function Reasoning({ text, isLive }: { text: string; isLive: boolean }) {
  const t = useText(chatText)
  const [chosen, setChosen] = useState<boolean>()
  const isOpen = chosen ?? isLive
  return (
    <div className="text-muted">
      <button
        aria-expanded={isOpen}
        onClick={() => setChosen(!isOpen)}
        className="flex items-center gap-1 rounded hover:text-ink"
      >
        <ChevronRight aria-hidden className={isOpen ? 'rotate-90' : ''} />
        {t(isLive ? 'thinking' : 'reasoning')}
      </button>
      {isOpen && <PlainText text={text.trim()} className="mt-1 ml-2 border-l-2 pl-3" />}
    </div>
  )
}

function Answer({ message, opensTurn, isLast }: RowProps<AssistantMessage>) {
  const { text, reasoning, calls, status, notes } = message
  const isStreaming = status.kind === 'streaming'
  const endsTurn = !isUnfinished(message) && (!calls.length || status.kind !== 'complete')
  return (
    <div className="flex flex-col gap-2">
      {!message.column && (
        <div className="flex items-center gap-2 text-xs text-muted empty:hidden">
          {opensTurn && (
            <p title={message.model} className="truncate font-medium">
              {parseModelRef(message.model).model}
            </p>
          )}
          <Versions message={message} />
        </div>
      )}
      {notes?.map((note, index) => (
        <ProblemNote key={index} tone="neutral" problem={note} />
      ))}
      {reasoning && <Reasoning text={reasoning} isLive={isStreaming && !text} />}
      {text && <LazyMarkdown text={text} isStreaming={isStreaming} />}
      {message.attachments && <Attachments parts={message.attachments} />}
      {isStreaming && !text && !reasoning && (
        <div className="py-1 text-muted">
          <Spinner />
        </div>
      )}
      {calls.map((call) => (
        <ToolCard key={call.id} call={call} />
      ))}
      {calls.length > 1 && <BatchApproval calls={calls} />}
      <AnswerEnding message={message} isLast={isLast} />
      {endsTurn && <AnswerFooter message={message} />}
    </div>
  )
}

export const MessageRow = memo(function MessageRow({ message, ...row }: RowProps) {
  return (
    // The list ignores the pointer while it scrolls, which would lose a click made as the transcript grows.
    <article
      className={`group/row pointer-events-auto mx-auto max-w-3xl px-3 ${row.isLast ? 'pb-4' : 'pb-2'}`}
    >
      <ErrorBoundary>
        {message.role === 'user' ? (
          <Question message={message} />
        ) : message.summary ? (
          <SummaryRow message={message} summary={message.summary} isLast={row.isLast} />
        ) : (
          <Answer message={message} {...row} />
        )}
      </ErrorBoundary>
    </article>
  )
})
