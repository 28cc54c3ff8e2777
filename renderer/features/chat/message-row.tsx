import { ChevronRight } from 'lucide-react'
import { memo, useState } from 'react'
import type { AssistantMessage, Message } from '@shared/message'
import { parseModelRef } from '@shared/model-choice'
import { chatText } from '@shared/text/chat'
import { useText } from '../../app/text'
import { LazyMarkdown } from '../../markdown/lazy-markdown'
import { Spinner } from '../../ui/button'
import { CopyButton } from '../../ui/copy-button'
import { ErrorBoundary } from '../../ui/error-boundary'
import { ProblemNote } from '../../ui/problem-note'
import { BatchApproval } from '../approvals/batch-approval'
import { Attachments } from '../attachments/attachments'
import { AnswerEnding } from './answer-ending'
import { AnswerFooter } from './answer-footer'
import { SummaryRow } from './summary-row'
import { ToolCard } from './tool-card'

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
      {isOpen && <p className="mt-1 ml-2 border-l-2 pl-3 whitespace-pre-wrap wrap-anywhere">{text.trim()}</p>}
    </div>
  )
}

function Answer({ message, opensTurn, isLast }: RowProps<AssistantMessage>) {
  const { text, reasoning, calls, status, notes } = message
  const isStreaming = status.kind === 'streaming'
  return (
    <div className="flex flex-col gap-2">
      {opensTurn && (
        <p title={message.model} className="truncate text-xs font-medium text-muted">
          {parseModelRef(message.model).model}
        </p>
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
      {!isStreaming && text && !calls.length && <AnswerFooter message={message} />}
    </div>
  )
}

function Question({ message: { text, attachments } }: { message: Message }) {
  return (
    <div className="flex flex-col gap-1.5 pt-4">
      {attachments && <Attachments parts={attachments} className="justify-end" />}
      {text && (
        <div className="flex items-end justify-end gap-1">
          <CopyButton text={text} className="opacity-0 group-hover/row:opacity-100 focus:opacity-100" />
          <p className="max-w-[85%] rounded-xl bg-accent-soft px-3 py-2 text-base leading-relaxed whitespace-pre-wrap wrap-anywhere">
            {text}
          </p>
        </div>
      )}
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
