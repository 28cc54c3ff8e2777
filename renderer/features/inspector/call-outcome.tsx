import { prettyJson } from '@shared/json-text'
import { blobUrl } from '@shared/links'
import type { CallState, OutputPart, ToolOutput } from '@shared/message'
import { toolCardText } from '@shared/text/tool-card'
import { useText } from '../../app/text'
import { ProblemNote } from '../../ui/problem-note'
import { CodeBox } from '../../ui/revealed'

function Part({ part }: { part: OutputPart }) {
  switch (part.type) {
    case 'text':
      return <CodeBox>{part.text}</CodeBox>
    case 'image':
      return (
        <img
          alt=""
          src={blobUrl(part.blob, part.mimeType)}
          className="max-h-72 max-w-full self-start rounded-md border"
        />
      )
    case 'audio':
      return <audio controls src={blobUrl(part.blob, part.mimeType)} />
    case 'file':
    case 'link':
      return <CodeBox>{part.uri}</CodeBox>
  }
}

export function ToolOutputView({ output }: { output: ToolOutput }) {
  const t = useText(toolCardText)
  const { parts, structured } = output
  if (!parts.length && !structured) return <p className="text-muted">{t('noOutput')}</p>
  return (
    <div className="flex flex-col gap-1.5">
      {parts.map((part, index) => (
        <Part key={index} part={part} />
      ))}
      {structured && (
        <details open={!parts.length}>
          <summary className="text-xs text-muted">{t('structured')}</summary>
          <CodeBox>{prettyJson(structured.text)}</CodeBox>
        </details>
      )}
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
    case 'running': {
      const { progress } = state
      return (
        progress && (
          <div className="flex items-center gap-2">
            <progress
              aria-label={t('progress')}
              value={progress.total ? progress.progress : undefined}
              max={progress.total}
              className="h-3 w-40 shrink-0"
            />
            {remark(
              progress.message ??
                [progress.progress, progress.total].filter((n) => n !== undefined).join(' / '),
            )}
          </div>
        )
      )
    }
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
