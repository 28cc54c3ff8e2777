import { useCallback, useEffect, useState } from 'react'
import { createPortal } from 'react-dom'
import type { Recording } from '@shared/frame'
import type { GivenToModel } from '@shared/ipc/inspector'
import { isOpen, type ToolCall } from '@shared/message'
import { inspectorText } from '@shared/text/inspector'
import { auditText } from '@shared/text/records'
import { call as ask } from '../../app/bridge'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Badge } from '../../ui/badge'
import { CopyButton } from '../../ui/copy-button'
import { formatDuration } from '../../ui/format'
import { ViewableImage } from '../../ui/image-viewer'
import { Modal } from '../../ui/modal'
import { CodeBox, Revealed } from '../../ui/revealed'
import { Tabs } from '../../ui/tabs'
import { AuditDetails } from '../approvals/audit-record'
import { useRecords } from '../approvals/use-records'
import { FrameList } from './frames/frame-list'
import { poll } from './frames/poll'

function Nothing({ children }: { children: string }) {
  return <p className="m-auto text-muted">{children}</p>
}

function whyNoFrames({ state }: ToolCall) {
  if (state.kind === 'pending' || state.kind === 'running') return 'notSentYet'
  const wasSent =
    state.kind === 'unknown' ||
    ('sent' in state && state.sent) ||
    ('duration' in state && state.duration !== undefined)
  return wasSent ? 'framesGone' : 'notSent'
}

function Frames({ call }: { call: ToolCall }) {
  const t = useText(inspectorText)
  const [loaded, setLoaded] = useState<{ recording?: Recording }>()
  const isLive = isOpen(call)
  useEffect(() => {
    const stop = poll(
      () => ask('inspector.frames', call.id),
      (recording) => {
        setLoaded({ recording })
        if (!isLive) stop()
      },
    )
    return stop
  }, [call.id, isLive])

  if (!loaded) return null
  if (!loaded.recording) return <Nothing>{t(whyNoFrames(call))}</Nothing>
  const { frames } = loaded.recording
  const start = frames[0]?.at ?? 0
  return (
    <FrameList
      {...loaded.recording}
      timeOf={({ at }) => `+${formatDuration(at - start)}`}
      startsOpen={({ kind }) => frames.length <= 2 && kind !== 'notification'}
    />
  )
}

function Approval({ call }: { call: ToolCall }) {
  const t = useText(inspectorText)
  const audit = useText(auditText)
  const record = useRecords(useCallback(async () => (await ask('audit.get', call.id)) ?? null, [call.id]))
  if (record === null) return <Nothing>{t('noApproval')}</Nothing>
  return (
    record && (
      <div className="flex flex-col gap-2">
        <Badge className="self-start">{audit(record.outcome)}</Badge>
        <AuditDetails record={record} />
      </div>
    )
  )
}

function GivenPart({ part }: { part: GivenToModel['content'][number] }) {
  if (part.type === 'text') {
    return (
      <div className="relative">
        <CodeBox className="pr-10">
          <Revealed text={part.text} />
        </CodeBox>
        <CopyButton text={part.text} className="absolute top-0 right-0" />
      </div>
    )
  }
  const source = `data:${part.mimeType};base64,${part.data}`
  return (
    <div>
      {part.type === 'image' ? <ViewableImage source={source} alt="" /> : <audio controls src={source} />}
    </div>
  )
}

function Given({ call }: { call: ToolCall }) {
  const t = useText(inspectorText)
  const [given, setGiven] = useState<GivenToModel>()
  const isLive = isOpen(call)
  useEffect(() => {
    if (!isLive) attempt(ask('inspector.given', call.id).then(setGiven))
  }, [call.id, isLive])

  if (isLive) return <Nothing>{t('notGivenYet')}</Nothing>
  if (!given) return null
  const { isError, content } = given
  return (
    <div className="flex flex-col gap-1.5">
      <p className="text-xs text-muted">
        {t(isError ? 'givenAsError' : 'givenAsResult')}{' '}
        {content.some(({ type }) => type !== 'text') && t('givenMedia')}
      </p>
      {content.map((part, index) => (
        <GivenPart key={index} part={part} />
      ))}
    </div>
  )
}

const views = { frames: Frames, approval: Approval, given: Given }

type ViewName = keyof typeof views

export function CallInspector({ call, title, onClose }: { call: ToolCall; title: string; onClose(): void }) {
  const t = useText(inspectorText)
  const [current, setCurrent] = useState<ViewName>('frames')
  const tabs = (Object.keys(views) as ViewName[]).map((name) => ({ name, label: t(name) }))
  const View = views[current]
  return createPortal(
    <Modal wide title={title} onClose={onClose}>
      <Tabs<ViewName> tabs={tabs} current={current} onChange={setCurrent} />
      <div
        role="tabpanel"
        aria-label={t(current)}
        className="-m-1 flex h-[min(100vh-10.5rem,44rem)] flex-col gap-2 overflow-y-auto p-1"
      >
        <View call={call} />
      </div>
    </Modal>,
    document.body,
  )
}
