import { ChevronRight, ScanSearch } from 'lucide-react'
import { memo, useState, type ReactNode } from 'react'
import { prettyJson } from '@shared/json-text'
import { proposedArguments, type CallState, type ToolCall } from '@shared/message'
import type { ToolRequest } from '@shared/request'
import { hostToolText } from '@shared/text/host-tools'
import { providerRunText } from '@shared/text/provider-run'
import { toolCardText } from '@shared/text/tool-card'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { Badge, type Tone } from '../../ui/badge'
import { IconButton, Spinner } from '../../ui/button'
import { formatDuration } from '../../ui/format'
import { later } from '../../ui/later'
import { CodeBox, Revealed } from '../../ui/revealed'
import { ToolApproval } from '../approvals/tool-approval'
import { CallApp } from '../apps/call-app'
import { CallNotes, ToolOutputView } from '../inspector/call-outcome'

const CallInspector = later(async () => (await import('../inspector/call-inspector')).CallInspector)

const GLANCE_LENGTH = 200

const stateTones = {
  pending: 'neutral',
  asking: 'warn',
  running: 'accent',
  done: 'good',
  error: 'bad',
  denied: 'neutral',
  stopped: 'neutral',
  failed: 'bad',
  unknown: 'warn',
} satisfies Record<string, Tone>

function StateBadge({ state, isAsking }: { state: CallState; isAsking: boolean }) {
  const t = useText(toolCardText)
  const name = isAsking ? 'asking' : state.kind === 'done' && state.output.isError ? 'error' : state.kind
  return (
    <Badge tone={stateTones[name]}>
      {name === 'running' && <Spinner />}
      {t(name)}
    </Badge>
  )
}

function Labelled({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="flex flex-col gap-1">
      <h3 className="text-xs font-medium text-muted">{label}</h3>
      {children}
    </div>
  )
}

function Details({ call }: { call: ToolCall }) {
  const t = useText(toolCardText)
  const { editedArguments, state } = call
  const proposed = proposedArguments(call)
  const json = (text: string) => (
    <CodeBox>
      <Revealed text={prettyJson(text)} />
    </CodeBox>
  )
  return (
    <>
      <Labelled label={t('arguments')}>{json(editedArguments ?? proposed)}</Labelled>
      {editedArguments && <Labelled label={t('proposed')}>{json(proposed)}</Labelled>}
      {state.kind === 'done' && (
        <Labelled label={t('result')}>
          <ToolOutputView output={state.output} server={call.target?.server} />
        </Labelled>
      )}
    </>
  )
}

/** Whether the card is open, and on which side. */
function useCardView(opensByItself: boolean) {
  const [chosen, setChosen] = useState<'closed' | 'details' | 'inspector'>()
  const view = chosen ?? (opensByItself ? 'details' : 'closed')
  return {
    view,
    toggle: () => setChosen(view === 'closed' ? 'details' : 'closed'),
    toggleInspector: () => setChosen(view === 'inspector' ? undefined : 'inspector'),
  }
}

type CardView = ReturnType<typeof useCardView>

function InspectButton({ view, toggleInspector }: CardView) {
  return (
    <IconButton
      icon={ScanSearch}
      label={useText(toolCardText)('inspect')}
      aria-expanded={view === 'inspector'}
      onClick={toggleInspector}
      className="mr-0.5 h-7! aria-expanded:bg-accent-soft aria-expanded:text-link"
    />
  )
}

function Inside({ call, view }: { call: ToolCall; view: CardView['view'] }) {
  if (view !== 'inspector') return view === 'details' && <Details call={call} />
  return <CallInspector call={call} />
}

/** What was asked for, without the JSON around it. A result's id means nothing to a person. */
function subjectOf({ wire }: ToolCall): string {
  try {
    const { result: _id, ...asked } = JSON.parse(wire.arguments) as Record<string, unknown>
    return Object.values(asked)
      .filter((value) => typeof value === 'string')
      .join(' · ')
  } catch {
    return ''
  }
}

/** A call that the host answered itself: one muted line, since nothing left the app. */
function HostCard({ call, name }: { call: ToolCall; name: string }) {
  const card = useCardView(false)
  const isOpen = card.view !== 'closed'
  const { state } = call
  return (
    <section role="group" aria-label={name}>
      <div className="flex items-center">
        <button
          aria-expanded={isOpen}
          onClick={card.toggle}
          className="flex min-h-6 min-w-0 flex-1 items-center gap-1 rounded text-left text-muted hover:text-ink"
        >
          <ChevronRight aria-hidden className={isOpen ? 'rotate-90' : ''} />
          <span className="shrink-0">{name}</span>
          <span className="ml-1 min-w-0 truncate text-xs">
            <Revealed text={subjectOf(call).slice(0, GLANCE_LENGTH)} />
          </span>
          {state.kind !== 'done' && <StateBadge state={state} isAsking={false} />}
        </button>
        <InspectButton {...card} />
      </div>
      {isOpen && (
        <div className="mt-1 ml-2 flex flex-col gap-2 border-l-2 pl-3">
          <Inside call={call} view={card.view} />
          <CallNotes state={state} />
        </div>
      )}
    </section>
  )
}

function ServerCard({ call }: { call: ToolCall }) {
  const t = useText(toolCardText)
  const provider = useText(providerRunText)
  const { target, state, editedArguments } = call
  const proposed = proposedArguments(call)
  const request = useApp(({ requests }) =>
    requests.find((other): other is ToolRequest => other.kind === 'tool' && other.callId === call.id),
  )
  const hasMedia =
    state.kind === 'done' && state.output.parts.some(({ type }) => type === 'image' || type === 'audio')
  const card = useCardView(hasMedia)
  const isOpen = Boolean(request) || card.view !== 'closed'
  const glance = prettyJson(editedArguments ?? proposed, 0).slice(0, GLANCE_LENGTH)
  const name = target ? `${target.server}: ${target.tool}` : t('unknownTool')

  return (
    <section role="group" aria-label={name} className={`card ${request ? 'border-warn/60' : ''}`}>
      <div className="flex items-center">
        <button
          aria-expanded={isOpen}
          disabled={Boolean(request)}
          onClick={card.toggle}
          className="flex min-h-9 min-w-0 flex-1 items-center gap-2 rounded-lg px-2.5 text-left enabled:hover:bg-hover"
        >
          <ChevronRight aria-hidden className={`text-muted ${isOpen ? 'rotate-90' : ''}`} />
          {target && <span className="max-w-[25%] shrink-0 truncate text-muted">{target.server}</span>}
          <span
            className={`min-w-0 font-mono text-xs font-semibold ${isOpen ? 'wrap-anywhere' : 'truncate'}`}
          >
            {target ? <Revealed text={target.tool} /> : name}
          </span>
          <span className="min-w-0 flex-1 truncate font-mono text-xs text-muted">
            {!isOpen && glance !== '{}' && <Revealed text={glance} />}
          </span>
          {call.runBy && <Badge title={provider('badgeHint')}>{provider('badge')}</Badge>}
          {editedArguments && <Badge>{t('edited')}</Badge>}
          {'duration' in state && state.duration !== undefined && (
            <span className="shrink-0 text-xs text-muted tabular-nums">{formatDuration(state.duration)}</span>
          )}
          <StateBadge state={state} isAsking={Boolean(request)} />
        </button>
        {!request && <InspectButton {...card} />}
      </div>
      <div
        {...(request && { 'data-waiting': true, tabIndex: -1 })}
        className="flex flex-col gap-2 rounded-b-lg px-2.5 pb-2.5 empty:hidden"
      >
        {request ? (
          <ToolApproval key={request.id} request={request} proposed={proposed} />
        ) : (
          <Inside call={call} view={card.view} />
        )}
        <CallNotes state={state} />
      </div>
    </section>
  )
}

export const ToolCard = memo(function ToolCard({ call }: { call: ToolCall }) {
  const t = useText(hostToolText)
  if (call.hostTool) return <HostCard call={call} name={t(call.hostTool)} />
  return (
    <>
      <ServerCard call={call} />
      {call.target && call.state.kind === 'done' && <CallApp callId={call.id} server={call.target.server} />}
    </>
  )
})
