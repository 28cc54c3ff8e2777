import { ArrowDown, ArrowUp } from 'lucide-react'
import type { Frame } from '@shared/frame'
import { inspectorText } from '@shared/text/inspector'
import { useText } from '../../../app/text'
import { Badge, type Tone } from '../../../ui/badge'
import { CopyButton } from '../../../ui/copy-button'
import { formatDuration } from '../../../ui/format'
import { CodeBox, Revealed } from '../../../ui/revealed'
import { layOutJson } from '../results/text-form'

const kindTones = {
  request: 'accent',
  notification: 'neutral',
  result: 'good',
  error: 'bad',
} satisfies Record<Frame['kind'], Tone>

interface FrameRowProps {
  frame: Frame
  /** When it passed, as the list tells time. */
  time: string
  isOpen: boolean
  onToggle(): void
}

export function FrameRow({ frame, time, isOpen, onToggle }: FrameRowProps) {
  const t = useText(inspectorText)
  const { direction, kind, method, subject, id, took, text, isCut } = frame
  const Arrow = direction === 'sent' ? ArrowUp : ArrowDown
  return (
    <div role="listitem" className="border-b">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={onToggle}
        className="flex h-8 w-full items-center gap-2 px-2 text-left text-xs -outline-offset-2 hover:bg-hover"
      >
        <span className="min-w-16 shrink-0 text-right text-muted tabular-nums">{time}</span>
        <Arrow
          role="img"
          aria-hidden={false}
          aria-label={t(direction)}
          className={direction === 'sent' ? 'text-link' : 'text-muted'}
        >
          <title>{t(direction)}</title>
        </Arrow>
        <Badge tone={kindTones[kind]}>{t(kind)}</Badge>
        <span className="min-w-0 flex-1 truncate font-mono">
          {method} <span className="text-muted">{subject}</span>
        </span>
        {took !== undefined && (
          <span className="shrink-0 tabular-nums">
            {took < 10 ? `${took.toFixed(1)} ms` : formatDuration(took)}
          </span>
        )}
        {id !== undefined && <span className="max-w-20 truncate font-mono text-muted">#{id}</span>}
      </button>
      {isOpen && (
        <div className="relative flex flex-col gap-1 px-2 pb-2">
          <CodeBox className="">
            <Revealed text={layOutJson(text) ?? text} />
          </CodeBox>
          <CopyButton text={text} className="absolute top-0.5 right-2.5" />
          {isCut && <p className="text-xs text-muted">{t('cut')}</p>}
        </div>
      )}
    </div>
  )
}
