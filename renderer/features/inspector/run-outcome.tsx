import { useState } from 'react'
import type { Frame } from '@shared/frame'
import type { ToolCall } from '@shared/message'
import type { Progress } from '@shared/server'
import { inspectorText } from '@shared/text/inspector'
import { toolCardText } from '@shared/text/tool-card'
import { useText } from '../../app/text'
import { keepInView } from '../../ui/focus'
import { formatDuration } from '../../ui/format'
import { CallNotes, ToolOutputView } from './call-outcome'
import { CallFrames, useRecording } from './frames/call-frames'

type Call = Pick<ToolCall, 'id' | 'state'>

function progressOf({ text, subject }: Frame): Progress | undefined {
  const { progress, total } = (JSON.parse(text) as { params?: Record<string, unknown> }).params ?? {}
  if (typeof progress !== 'number') return undefined
  return { progress, total: typeof total === 'number' ? total : undefined, message: subject }
}

/** A call run by hand is in no transcript, so its progress is read from its frames. */
function LiveProgress({ call }: { call: Call }) {
  const last = useRecording(call)?.frames.findLast(({ method }) => method === 'notifications/progress')
  return (
    call.state.kind === 'running' && (
      <CallNotes state={{ ...call.state, progress: last && progressOf(last) }} />
    )
  )
}

export function RunOutcome({ call, server }: { call: Call; server: string }) {
  const t = useText(toolCardText)
  const inspector = useText(inspectorText)
  const [showsFrames, setShowsFrames] = useState(false)
  const { state } = call
  if (state.kind === 'running') return <LiveProgress call={call} />
  const name = state.kind === 'done' && state.output.isError ? 'error' : state.kind
  return (
    <section
      ref={keepInView}
      aria-label={t('result')}
      className="flex scroll-mb-4 flex-col gap-1.5 border-t pt-2.5"
    >
      <p role="status" className={`font-medium ${name === 'error' || name === 'failed' ? 'text-bad' : ''}`}>
        {t(name)}
        {state.kind === 'done' && (
          <span className="ml-2 text-xs font-normal text-muted">{formatDuration(state.duration)}</span>
        )}
      </p>
      <CallNotes state={state} />
      {state.kind === 'done' && <ToolOutputView output={state.output} server={server} />}
      <details open={showsFrames} onToggle={({ currentTarget }) => setShowsFrames(currentTarget.open)}>
        <summary className="mb-1 text-xs text-muted">{inspector('frames')}</summary>
        {showsFrames && <CallFrames call={call} />}
      </details>
    </section>
  )
}
