import { ArrowLeft, Pencil, RotateCw, Trash2 } from 'lucide-react'
import { Activity, useState, type ComponentType } from 'react'
import { formatCommandLine } from '@shared/command-line'
import { offers, sessionOf, type Feature, type ServerView } from '@shared/server'
import type { ServerEntry } from '@shared/server-entry'
import { serverOptionsText } from '@shared/text/server-options'
import { serversText, transportText } from '@shared/text/servers'
import { call } from '../../../app/bridge'
import { goTo } from '../../../app/navigation'
import { useApp } from '../../../app/state'
import { useText } from '../../../app/text'
import { attempt } from '../../../app/toasts'
import { Button, IconButton } from '../../../ui/button'
import { joinFacts } from '../../../ui/format'
import { PageBody, PageHeader } from '../../../ui/page'
import { CodeBox, Revealed } from '../../../ui/revealed'
import { Tabs } from '../../../ui/tabs'
import { PromptsTab, ResourcesTab } from '../../resources/catalog-tabs'
import { ServerIcon } from '../../resources/server-icon'
import { WireTab } from '../../inspector/wire-tab'
import { VersionNote } from '../../install/version-note'
import { ConfigNotes, TextFault } from '../config-notes'
import { openEditor } from '../editing'
import { EntryText } from '../entry-text'
import { removeServer } from '../removals'
import { badgeFor, EnabledSwitch, ExportMenu, ServerBadge } from '../server-controls'
import { SignIn } from '../sign-in'
import { LogTab } from './log-tab'
import { OptionsTab } from './options-tab'
import { StateNote } from './state-note'
import { ToolsTab } from './tools-tab'

interface TabProps {
  server: ServerView
  entry: ServerEntry
}

const tabs = [
  { name: 'tools', Panel: ToolsTab },
  { name: 'resources', Panel: ResourcesTab, needs: 'resources' },
  { name: 'prompts', Panel: PromptsTab, needs: 'prompts' },
  { name: 'log', Panel: LogTab },
  { name: 'wire', Panel: WireTab },
  { name: 'options', Panel: OptionsTab },
] as const satisfies { name: keyof typeof serversText; Panel: ComponentType<TabProps>; needs?: Feature }[]

function Instructions({ server }: { server: ServerView }) {
  const t = useText(serverOptionsText)
  const text = sessionOf(server)?.instructions
  if (!text) return null
  return (
    <details>
      <summary className="w-fit text-xs text-muted">{t('instructions')}</summary>
      <CodeBox tabIndex={0} className="mt-1 max-h-40">
        <Revealed text={text} />
      </CodeBox>
    </details>
  )
}

function Summary({ server, entry }: TabProps) {
  const { state } = server
  const t = useText(serversText)
  const transport = useText(transportText)
  const session = state.kind === 'ready' ? state.session : undefined
  const about = session?.implementation
  const facts = session && [
    transport(session.transport),
    t('protocolVersion', { version: session.protocolVersion }),
    about && `${about.title ?? about.name} ${about.version}`,
  ]
  return (
    <div className="flex items-center gap-2 text-xs text-muted">
      <ServerBadge kind={badgeFor(server)} />
      <ServerIcon server={server.name} icons={session?.icons} />
      {facts && <span className="max-w-2/3 shrink-0 truncate">{joinFacts(facts)}</span>}
      {!('diagnosis' in state && state.diagnosis.command) && (
        <code className={`truncate ${facts ? 'ml-auto pl-2' : ''}`}>
          <EntryText text={formatCommandLine(entry)} />
        </code>
      )}
    </div>
  )
}

function Body({ server, entry }: TabProps) {
  const t = useText(serversText)
  const [chosen, choose] = useState<(typeof tabs)[number]['name']>()
  const shown = tabs.filter((tab) => !('needs' in tab) || offers(server, tab.needs))
  const current =
    shown.find(({ name }) => name === chosen)?.name ?? (server.state.kind === 'starting' ? 'log' : 'tools')
  return (
    <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
      <div className="mx-auto flex min-h-0 w-full max-w-3xl flex-1 flex-col gap-2.5 px-4 pt-3 *:shrink-0">
        <Summary server={server} entry={entry} />
        {entry.transport === 'stdio' ? (
          <StateNote name={server.name} state={server.state} isLocal />
        ) : (
          <SignIn key={server.name} server={server}>
            <StateNote name={server.name} state={server.state} isLocal={false} />
          </SignIn>
        )}
        <VersionNote name={server.name} />
        <ConfigNotes only={server.name} />
        <Instructions server={server} />
        <Tabs
          tabs={shown.map(({ name }) => ({ name, label: t(name) }))}
          current={current}
          onChange={(name) => choose(name)}
        />
        {shown.map(({ name, Panel }) => (
          // A hidden tab keeps what was typed in it, and its effects, such as polling, stop.
          <Activity key={name} mode={name === current ? 'visible' : 'hidden'}>
            <div
              role="tabpanel"
              aria-label={t(name)}
              onFocus={() => choose(name)}
              className="flex grow flex-col gap-2.5 pb-4"
            >
              <Panel server={server} entry={entry} />
            </div>
          </Activity>
        ))}
      </div>
    </div>
  )
}

export function ServerPane({ name }: { name: string }) {
  const t = useText(serversText)
  const { entries, invalid } = useApp((state) => state.config)
  const server = useApp(({ servers }) => servers.find((candidate) => candidate.name === name))
  const fault = Object.hasOwn(invalid, name) ? invalid[name] : undefined
  const entry = fault ? undefined : entries[name]
  const back = <IconButton icon={ArrowLeft} label={t('allServers')} onClick={() => goTo('servers')} />

  return (
    <>
      <PageHeader title={name}>
        <div className="order-first -ml-2 flex">{back}</div>
        {entry && <EnabledSwitch name={name} enabled={entry.enabled} />}
        <div className="flex">
          {entry?.enabled && (
            <IconButton
              icon={RotateCw}
              label={t('restart')}
              onClick={() => attempt(call('servers.restart', name))}
            />
          )}
          {entry && <ExportMenu label={t('export')} names={[name]} />}
          <IconButton icon={Trash2} label={t('remove')} onClick={() => attempt(removeServer(name))} />
        </div>
        {entry && (
          <Button icon={Pencil} onClick={() => openEditor({ kind: 'form', name })}>
            {t('edit')}
          </Button>
        )}
      </PageHeader>
      {fault && (
        <PageBody>
          <TextFault problem={fault} />
        </PageBody>
      )}
      {entry && server && <Body server={server} entry={entry} />}
    </>
  )
}
