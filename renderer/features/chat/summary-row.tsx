import { ChevronRight } from 'lucide-react'
import { useState } from 'react'
import type { AssistantMessage, Summary } from '@shared/message'
import { contextText } from '@shared/text/context'
import { useText } from '../../app/text'
import { LazyMarkdown } from '../../markdown/lazy-markdown'
import { ProblemNote } from '../../ui/problem-note'
import { AnswerEnding } from './answer-ending'
import { Versions } from './versions'

interface SummaryRowProps {
  message: AssistantMessage
  summary: Summary
  isLast: boolean
}

/** A rule across the transcript where older turns were compacted. It opens to show what the model is given. */
export function SummaryRow({ message, summary, isLast }: SummaryRowProps) {
  const t = useText(contextText)
  const [isOpen, setOpen] = useState(false)
  const { text, status, notes } = message
  const isStreaming = status.kind === 'streaming'
  const isComplete = status.kind === 'complete'
  const title = t(isStreaming ? 'compacting' : isComplete ? 'compacted' : 'notCompacted')
  return (
    <section role="group" aria-label={title} className="flex flex-col gap-2 pt-2">
      <button
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="flex items-center gap-1 rounded text-xs text-muted hover:text-ink"
      >
        <span className="mr-1 flex-1 border-t" />
        <ChevronRight aria-hidden className={isOpen ? 'rotate-90' : ''} />
        {title}
        <span className="ml-2 flex-1 border-t" />
      </button>
      {isOpen && (
        <div className="flex flex-col gap-2 rounded-lg bg-sunken px-3 py-2">
          <p className="text-xs text-muted">
            {t(summary.reason)} {isComplete && t('standsIn')}
          </p>
          {text && <LazyMarkdown text={text} isStreaming={isStreaming} />}
        </div>
      )}
      {notes?.map((note, index) => (
        <ProblemNote key={index} tone="warn" problem={note} />
      ))}
      <Versions message={message} />
      <AnswerEnding message={message} isLast={isLast} />
    </section>
  )
}
