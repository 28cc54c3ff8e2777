import { ArrowLeft, ChevronLeft, ChevronRight, Play } from 'lucide-react'
import { useState } from 'react'
import type { ServerView, ToolDefinition } from '@shared/server'
import type { ServerEntry } from '@shared/server-entry'
import { serversText } from '@shared/text/servers'
import { call } from '../../../app/bridge'
import { useText } from '../../../app/text'
import { attempt } from '../../../app/toasts'
import { Badge } from '../../../ui/badge'
import { Button, IconButton } from '../../../ui/button'
import { Input, Switch } from '../../../ui/field'
import { tabStopIfScrolls } from '../../../ui/focus'
import { Revealed } from '../../../ui/revealed'
import { ToolBadges } from '../../approvals/tool-badges'
import { ServerIcon } from '../../resources/server-icon'
import { ToolRunner } from '../../inspector/tool-runner'

const PAGE_SIZE = 50
const GLANCE_LENGTH = 400

/** A tool, or one that is malformed, with the reason as its description. */
interface Listed {
  name: string
  description?: string
  tool?: ToolDefinition
}

function Heading({ name, tool }: Listed) {
  const t = useText(serversText)
  return (
    <div className="flex min-w-0 flex-wrap items-center gap-1.5">
      <h3 className="font-mono font-medium wrap-anywhere">
        <Revealed text={name} />
      </h3>
      {tool ? <ToolBadges tool={tool} /> : <Badge tone="bad">{t('malformed')}</Badge>}
    </div>
  )
}

function search({ tools, malformedTools }: ServerView, query: string): Listed[] {
  const words = query.toLowerCase().split(/\s+/)
  const listed: Listed[] = [
    ...malformedTools.map(({ name, reason }) => ({ name, description: reason })),
    ...tools.map((tool) => ({ name: tool.name, description: tool.description, tool })),
  ]
  return listed.filter(({ name, description = '', tool }) => {
    const text = `${name} ${tool?.title ?? ''} ${description}`.toLowerCase()
    return words.every((word) => text.includes(word))
  })
}

export function ToolsTab({ server, entry }: { server: ServerView; entry: ServerEntry }) {
  const t = useText(serversText)
  const [query, setQuery] = useState('')
  const [page, setPage] = useState(0)
  // The definition is held, so that the form and its outcome outlast a crash of the server.
  const [opened, setOpened] = useState<ToolDefinition>()
  const [lastOpened, setLastOpened] = useState<string>()

  if (opened) {
    const tool = server.tools.find(({ name }) => name === opened.name) ?? opened
    return (
      <>
        <div className="flex items-center gap-1">
          <IconButton autoFocus icon={ArrowLeft} label={t('allTools')} onClick={() => setOpened(undefined)} />
          <Heading name={tool.name} tool={tool} />
        </div>
        {tool.description && (
          <p
            ref={tabStopIfScrolls}
            className="max-h-32 overflow-y-auto whitespace-pre-wrap text-muted wrap-anywhere"
          >
            <Revealed text={tool.description} />
          </p>
        )}
        <ToolRunner server={server.name} tool={tool} />
      </>
    )
  }
  if (!server.tools.length && !server.malformedTools.length) {
    const reason = server.state.kind === 'ready' ? 'noTools' : 'toolsLater'
    return <p className="py-6 text-center text-muted">{t(reason)}</p>
  }

  const found = search(server, query)
  const lastPage = Math.max(0, Math.ceil(found.length / PAGE_SIZE) - 1)
  const shownPage = Math.min(page, lastPage)
  const from = shownPage * PAGE_SIZE
  const shown = found.slice(from, from + PAGE_SIZE)
  const disabled = new Set(entry.disabledTools)
  const offer = (listed: Listed[], offered: boolean) => {
    const tools = listed.flatMap(({ tool }) => tool?.name ?? [])
    attempt(call('servers.offerTools', { name: server.name, tools, offered }))
  }

  return (
    <>
      <div className="flex items-center gap-1">
        <Input
          type="search"
          aria-label={t('searchTools')}
          placeholder={t('searchTools')}
          value={query}
          onText={(text) => {
            setQuery(text)
            setPage(0)
          }}
        />
        <Button look="quiet" onClick={() => offer(found, true)}>
          {t('allOn')}
        </Button>
        <Button look="quiet" onClick={() => offer(found, false)}>
          {t('allOff')}
        </Button>
        {lastPage > 0 && (
          <>
            <IconButton
              icon={ChevronLeft}
              label={t('previousPage')}
              disabled={!shownPage}
              onClick={() => setPage(shownPage - 1)}
            />
            <span className="shrink-0 text-xs text-muted tabular-nums">
              {t('range', { from: from + 1, to: from + shown.length, count: found.length })}
            </span>
            <IconButton
              icon={ChevronRight}
              label={t('nextPage')}
              disabled={shownPage === lastPage}
              onClick={() => setPage(shownPage + 1)}
            />
          </>
        )}
      </div>
      {!found.length && <p className="py-6 text-center text-muted">{t('noMatch')}</p>}
      <ul className="card divide-y empty:hidden">
        {shown.map((listed, index) => {
          const { name, description = '', tool } = listed
          return (
            <li
              key={tool ? `tool ${name}` : index}
              aria-label={name}
              className="flex items-center gap-3 px-3 py-2"
            >
              <ServerIcon server={server.name} icons={tool?.icons} />
              <div className="flex min-w-0 flex-1 flex-col gap-0.5">
                <Heading {...listed} />
                <p className={`text-xs text-muted wrap-anywhere ${tool ? 'line-clamp-2' : ''}`}>
                  <Revealed text={description.slice(0, GLANCE_LENGTH)} />
                </p>
              </div>
              {tool && (
                <>
                  <Button
                    icon={Play}
                    aria-label={t('runTool', { tool: name })}
                    autoFocus={name === lastOpened}
                    onBlur={() => setLastOpened(undefined)}
                    onClick={() => {
                      setOpened(tool)
                      setLastOpened(name)
                    }}
                  >
                    {t('run')}
                  </Button>
                  <Switch
                    label={t('offerTool', { tool: name })}
                    checked={!disabled.has(name)}
                    onChange={(on) => offer([listed], on)}
                  />
                </>
              )}
            </li>
          )
        })}
      </ul>
    </>
  )
}
