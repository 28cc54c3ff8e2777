import type { CallState, ToolOutput } from '@shared/message'
import type { Progress } from '@shared/server'
import { toolCardText } from '@shared/text/tool-card'
import { useText } from '../../app/text'
import { ErrorBoundary } from '../../ui/error-boundary'
import { later } from '../../ui/later'
import { ProblemNote } from '../../ui/problem-note'

const Output = later(async () => (await import('./results/output')).Output)

/** With `server`, links to its resources can be opened. */
export function ToolOutputView(props: { output: ToolOutput; server?: string }) {
  return (
    <ErrorBoundary>
      <Output {...props} />
    </ErrorBoundary>
  )
}

function ProgressBar({ progress, total, message }: Progress) {
  const t = useText(toolCardText)
  const share = total && total > 0 ? Math.min(Math.max(progress / total, 0), 1) : undefined
  return (
    <div className="flex items-center gap-2 text-xs text-muted">
      <progress
        aria-label={t('progress')}
        value={share}
        className="h-1.5 w-40 shrink-0 appearance-none overflow-hidden rounded-full indeterminate:hidden [&::-webkit-progress-bar]:bg-line [&::-webkit-progress-value]:bg-accent"
      />
      <span className="tabular-nums">{share === undefined ? progress : `${Math.floor(share * 100)}%`}</span>
      <span className="line-clamp-2 wrap-anywhere">{message?.slice(0, 500)}</span>
    </div>
  )
}

/** What a person must see of a call without opening it: progress, and anything that went wrong. */
export function CallNotes({ state }: { state: CallState }) {
  const t = useText(toolCardText)
  const remark = (text: string) => <p className="text-xs text-muted wrap-anywhere">{text}</p>
  switch (state.kind) {
    case 'pending':
      return null
    case 'running':
      return state.progress && <ProgressBar {...state.progress} />
    case 'done':
      return state.warning && <ProblemNote tone="warn" problem={state.warning} />
    case 'failed':
      return <ProblemNote problem={state.problem} />
    case 'denied':
      return state.reason ? remark(t('yourReason', { reason: state.reason })) : null
    case 'stopped':
      return state.sent && remark(t('stoppedHint'))
    case 'unknown':
      return remark(t('unknownHint'))
  }
}
