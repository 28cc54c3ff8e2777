import { CircleAlert, Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { explain, type Problem } from '@shared/problem'
import { useLanguage } from '../app/text'
import { tones } from './badge'
import { tabStopIfScrolls } from './focus'

const icons = { bad: CircleAlert, warn: TriangleAlert, neutral: Info }

interface NoteProps {
  tone?: keyof typeof icons
  /** Buttons for the next step. */
  actions?: ReactNode
  children?: ReactNode
}

export function Note({ tone = 'bad', actions, children }: NoteProps) {
  const Icon = icons[tone]
  return (
    <div
      role={tone === 'bad' ? 'alert' : undefined}
      className={`flex gap-2 rounded-lg px-3 py-2 ${tones[tone]}`}
    >
      <Icon aria-hidden className="mt-0.5" />
      <div className="flex min-w-0 flex-1 flex-col gap-1 text-ink wrap-anywhere">
        {children}
        {actions && <div className="mt-1 flex flex-wrap gap-2">{actions}</div>}
      </div>
    </div>
  )
}

/** The cause, somebody else's words about it, and the fix. */
export function ProblemNote({ problem, children, ...note }: NoteProps & { problem: Problem }) {
  const { cause, fix } = explain(problem, useLanguage())
  return (
    <Note {...note}>
      <p className="font-medium">{cause}</p>
      {problem.detail && (
        <pre
          ref={tabStopIfScrolls}
          className="max-h-32 overflow-y-auto text-xs whitespace-pre-wrap text-muted"
        >
          {problem.detail}
        </pre>
      )}
      {fix && <p className="whitespace-pre-line">{fix}</p>}
      {children}
    </Note>
  )
}
