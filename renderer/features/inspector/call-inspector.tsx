import { useCallback, useEffect, useState } from 'react'
import type { GivenToModel } from '@shared/ipc/inspector'
import { isOpen, proposedArguments, type ToolCall } from '@shared/message'
import { inspectorText } from '@shared/text/inspector'
import { auditText } from '@shared/text/records'
import { call as ask } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Badge } from '../../ui/badge'
import { CopyButton } from '../../ui/copy-button'
import { ViewableImage } from '../../ui/image-viewer'
import { CodeBox, Revealed } from '../../ui/revealed'
import { Tabs } from '../../ui/tabs'
import { AuditDetails } from '../approvals/audit-record'
import { useRecords } from '../approvals/use-records'
import { CallFrames } from './frames/call-frames'
import { ToolRunner } from './tool-runner'

function Nothing({ children }: { children: string }) {
  return <p className="m-auto text-muted">{children}</p>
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

function Replay({ call }: { call: ToolCall }) {
  const t = useText(inspectorText)
  const { server = '', tool: name } = call.target ?? {}
  const tool = useApp(({ servers }) =>
    servers.find((view) => view.name === server)?.tools.find((other) => other.name === name),
  )
  if (!tool) return <Nothing>{t('toolGone', { server })}</Nothing>
  return (
    <>
      <p className="text-xs text-muted">{t('replayHint')}</p>
      <ToolRunner
        server={server}
        tool={tool}
        stopLabel={t('endReplay')}
        initialArguments={call.editedArguments ?? proposedArguments(call)}
      />
    </>
  )
}

const views = { frames: CallFrames, approval: Approval, given: Given, replay: Replay }

type ViewName = keyof typeof views

/** Part of the card and not a modal, so that a server's own dialogs can still be answered. */
export function CallInspector({ call }: { call: ToolCall }) {
  const t = useText(inspectorText)
  const names: ViewName[] = call.target ? ['frames', 'approval', 'given', 'replay'] : ['given']
  const [current, setCurrent] = useState(names[0] ?? 'given')
  const View = views[current]
  return (
    <>
      <Tabs<ViewName>
        tabs={names.map((name) => ({ name, label: t(name) }))}
        current={current}
        onChange={setCurrent}
      />
      <div role="tabpanel" aria-label={t(current)} className="flex min-h-16 flex-col gap-2">
        <View call={call} />
      </div>
    </>
  )
}
