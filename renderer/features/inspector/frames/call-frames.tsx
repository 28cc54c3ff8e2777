import { useEffect, useState } from 'react'
import type { Recording } from '@shared/frame'
import { isOpen, type ToolCall } from '@shared/message'
import { inspectorText } from '@shared/text/inspector'
import { call as ask } from '../../../app/bridge'
import { useText } from '../../../app/text'
import { formatDuration } from '../../../ui/format'
import { FrameList } from './frame-list'
import { poll } from './poll'

type Call = Pick<ToolCall, 'id' | 'state'>

/** Follows a call's frames while it runs. Gives `null` when it has none. */
export function useRecording({ id, state }: Call): Recording | null | undefined {
  const [recording, setRecording] = useState<Recording | null>()
  const isLive = isOpen({ state })
  useEffect(() => {
    const stop = poll(
      () => ask('inspector.frames', id),
      (next) => {
        setRecording(next ?? null)
        if (!isLive) stop()
      },
    )
    return stop
  }, [id, isLive])
  return recording
}

function whyNoFrames({ state }: Call) {
  if (isOpen({ state })) return 'notSentYet'
  const wasSent =
    state.kind === 'unknown' ||
    ('sent' in state && state.sent) ||
    ('duration' in state && state.duration !== undefined)
  return wasSent ? 'framesGone' : 'notSent'
}

export function CallFrames({ call }: { call: Call }) {
  const t = useText(inspectorText)
  const recording = useRecording(call)
  if (recording === null) return <p className="m-auto text-muted">{t(whyNoFrames(call))}</p>
  if (!recording) return null
  const { frames } = recording
  const start = frames[0]?.at ?? 0
  const isPlain = frames.length <= 2 && call.state.kind !== 'running'
  return (
    <div className="flex h-88 flex-col gap-1">
      <FrameList
        {...recording}
        timeOf={({ at }) => `+${formatDuration(at - start)}`}
        startsOpen={() => isPlain}
      />
    </div>
  )
}
