import { ChevronRight } from 'lucide-react'
import { useState } from 'react'
import type { ChatSetup } from '@shared/assistant'
import { offersServer, offToolsOf, switchServer } from '@shared/chat'
import { assistantText } from '@shared/text/assistants'
import { chatText } from '@shared/text/chat'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { FieldNote, Switch } from '../../ui/field'
import type { SetupDraft } from './setup-draft'

interface ToolChoiceProps {
  draft: SetupDraft
  inherited: ChatSetup
  change(patch: Partial<SetupDraft>): void
}

export function ToolChoice({ draft, inherited, change }: ToolChoiceProps) {
  const [t, chat] = [useText(assistantText), useText(chatText)]
  const views = useApp((state) => state.servers)
  const entries = useApp(({ config }) => config.entries)
  const [opened, setOpened] = useState<string>()
  const { offServers, servers = inherited.servers, offTools = inherited.offTools } = draft
  const names = [...new Set([...views.map(({ name }) => name), ...(servers ?? [])])]
  if (!names.length) return <FieldNote hint={chat('noServers')} />

  function offerServer(server: string, on: boolean) {
    const others = (servers ?? names).filter((name) => name !== server)
    change(
      offServers
        ? switchServer(offServers, servers, server, on)
        : { servers: on ? [...others, server] : others },
    )
  }

  function offerTool(server: string, tool: string, on: boolean) {
    const others = offToolsOf({ offTools }, server)?.filter((name) => name !== tool) ?? []
    change({ offTools: { ...offTools, [server]: on ? others : [...others, tool] } })
  }

  return (
    <>
      <div className="card divide-y">
        {names.map((server) => {
          const isOn = offersServer({ servers, offServers }, server)
          const off = offToolsOf({ offTools }, server) ?? []
          const all = views.find(({ name }) => name === server)?.tools ?? []
          const tools = all.filter(({ name }) => !entries[server]?.disabledTools?.includes(name))
          const on = isOn ? tools.filter(({ name }) => !off.includes(name)).length : 0
          const isOpen = opened === server && isOn
          return (
            <div key={server} role="group" aria-label={server}>
              <div className="flex h-8.5 items-center gap-2 px-2">
                <button
                  type="button"
                  aria-expanded={isOpen}
                  disabled={!isOn || !tools.length}
                  onClick={() => setOpened(isOpen ? undefined : server)}
                  className="flex min-w-0 flex-1 items-center gap-1.5 rounded text-left disabled:[&>svg]:opacity-30"
                >
                  <ChevronRight aria-hidden className={isOpen ? 'rotate-90' : ''} />
                  <span className="flex-1 truncate">{server}</span>
                  <span className="text-xs text-muted tabular-nums">
                    {all.length ? t('toolCount', { on, count: tools.length }) : t('noTools')}
                  </span>
                </button>
                <Switch
                  label={t('useServer', { server })}
                  checked={isOn}
                  onChange={(next) => offerServer(server, next)}
                />
              </div>
              {isOpen && (
                <div className="grid grid-cols-3 gap-x-3 gap-y-1 pr-2 pb-2 pl-7.5">
                  {tools.map(({ name, description }) => (
                    <label key={name} title={description ?? name} className="flex items-center gap-1.5">
                      <input
                        type="checkbox"
                        checked={!off.includes(name)}
                        onChange={({ target }) => offerTool(server, name, target.checked)}
                      />
                      <span className="truncate">{name}</span>
                    </label>
                  ))}
                </div>
              )}
            </div>
          )
        })}
      </div>
      <FieldNote hint={t(servers ? 'onlyThese' : 'allServers')} />
    </>
  )
}
