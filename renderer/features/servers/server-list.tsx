import { Braces, Compass, Download, Plug, Plus, Sparkles } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatCommandLine } from '@shared/command-line'
import { explain, type Problem } from '@shared/problem'
import { sessionOf } from '@shared/server'
import type { ServerEntry } from '@shared/server-entry'
import { serversText } from '@shared/text/servers'
import { shellText } from '@shared/text/shell'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useApp } from '../../app/state'
import { useLanguage, useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button, IconButton } from '../../ui/button'
import { handsFocusOn } from '../../ui/focus'
import { EmptyState, PageBody, PageHeader } from '../../ui/page'
import { Revealed } from '../../ui/revealed'
import { ServerIcon } from '../resources/server-icon'
import { browse } from './browse/browsing'
import { ConfigNotes } from './config-notes'
import { openEditor } from './editing'
import { EntryText } from './entry-text'
import { Removals } from './removals'
import { badgeFor, EnabledSwitch, ExportMenu, ServerBadge } from './server-controls'

const EXAMPLE = {
  name: 'example',
  entry: { transport: 'stdio', command: 'parley:example', enabled: true },
} as const

const addExample = () => attempt(call('servers.save', EXAMPLE).then(() => goTo('servers', EXAMPLE.name)))
const add = () => openEditor({ kind: 'form' })
const startImport = () => openEditor({ kind: 'import' })

interface RowProps {
  name: string
  entry?: ServerEntry
  problem?: Problem
  icon?: ReactNode
  status: ReactNode
}

function Row({ name, entry, problem, icon, status }: RowProps) {
  const language = useLanguage()
  return (
    <li aria-label={name} className="flex items-center gap-3 pr-3 hover:bg-hover">
      <button
        ref={handsFocusOn}
        onClick={() => goTo('servers', name)}
        className="flex min-w-0 flex-1 items-center gap-3 rounded-lg py-2 pl-3 text-left -outline-offset-2"
      >
        <span className="flex min-w-0 flex-1 flex-col gap-0.5">
          <span className="flex items-center gap-1.5">
            {icon}
            <span className="truncate font-medium">
              <Revealed text={name} />
            </span>
          </span>
          <span className={`text-xs ${problem ? 'line-clamp-2 text-bad' : 'truncate font-mono text-muted'}`}>
            {problem
              ? explain(problem, language).cause
              : entry && <EntryText text={formatCommandLine(entry)} />}
          </span>
        </span>
        {status}
      </button>
      {entry && <EnabledSwitch name={name} enabled={entry.enabled} />}
    </li>
  )
}

function EntryRow({ name, entry }: { name: string; entry: ServerEntry }) {
  const t = useText(serversText)
  const server = useApp(({ servers }) => servers.find((candidate) => candidate.name === name))
  const state = server?.state
  const count = server?.tools.length ?? 0
  const status = (
    <>
      {state?.kind === 'ready' && (
        <span className="shrink-0 text-xs text-muted">
          {t(count === 1 ? 'oneTool' : 'toolCount', { count })}
        </span>
      )}
      {server && <ServerBadge kind={badgeFor(server)} />}
    </>
  )
  const problem = state && 'diagnosis' in state ? state.diagnosis.problem : undefined
  const icon = server && <ServerIcon server={name} icons={sessionOf(server)?.icons} />
  return <Row name={name} entry={entry} problem={problem} icon={icon} status={status} />
}

export function ServerList() {
  const t = useText(serversText)
  const { entries, invalid, problem } = useApp((state) => state.config)
  const names = Object.keys(entries)
  const allNames = [...names, ...Object.keys(invalid)]
  const example = !allNames.includes(EXAMPLE.name) && !problem && (
    <Button look="quiet" icon={Sparkles} className="self-start" onClick={addExample}>
      {t('addExample')}
    </Button>
  )
  const browseButton = (
    <Button icon={Compass} onClick={() => browse()}>
      {t('browse')}
    </Button>
  )

  return (
    <>
      <PageHeader title={useText(shellText)('servers')}>
        <div className="flex">
          {names.length > 0 && <ExportMenu label={t('exportAll')} names={names} />}
          <IconButton icon={Braces} label={t('editJson')} onClick={() => openEditor({ kind: 'json' })} />
        </div>
        {allNames.length > 0 && (
          <>
            {browseButton}
            <Button icon={Plus} onClick={add}>
              {t('addServer')}
            </Button>
            <Button look="primary" icon={Download} onClick={startImport}>
              {t('import')}
            </Button>
          </>
        )}
      </PageHeader>
      <PageBody>
        <div className="flex flex-col gap-3">
          <Removals />
          <ConfigNotes />
          {allNames.length > 0 ? (
            <>
              <ul className="card divide-y overflow-hidden">
                {Object.entries(entries).map(([name, entry]) => (
                  <EntryRow key={name} name={name} entry={entry} />
                ))}
                {Object.entries(invalid).map(([name, fault]) => (
                  <Row key={name} name={name} problem={fault} status={<ServerBadge kind="invalid" />} />
                ))}
              </ul>
              {example}
            </>
          ) : (
            !problem && (
              <div className="flex min-h-[calc(100vh-5rem)]">
                <EmptyState icon={Plug} title={t('emptyTitle')} hint={t('emptyHint')}>
                  <Button look="primary" icon={Download} onClick={startImport}>
                    {t('import')}
                  </Button>
                  {browseButton}
                  <Button icon={Plus} onClick={add}>
                    {t('addServer')}
                  </Button>
                  {example}
                </EmptyState>
              </div>
            )
          )}
        </div>
      </PageBody>
    </>
  )
}
