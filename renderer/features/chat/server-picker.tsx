import { Moon, Plug } from 'lucide-react'
import { offersServer, offToolsOf, switchServer } from '@shared/chat'
import { isAsleep, sessionOf, type ServerView } from '@shared/server'
import { needsSignIn } from '@shared/sign-in-invitations'
import { chatText } from '@shared/text/chat'
import { resourcesText } from '@shared/text/resources'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Badge } from '../../ui/badge'
import { Button } from '../../ui/button'
import { Switch } from '../../ui/field'
import { Popover } from '../../ui/popover'
import { ServerIcon } from '../resources/server-icon'
import { openDialog } from './chat-actions'
import { useOpenChat } from './use-open-chat'

/** Which servers this chat offers to the model. */
export function ServerPicker() {
  const t = useText(chatText)
  const asleep = useText(resourcesText)('asleep')
  const chat = useOpenChat()
  const entries = useApp(({ config }) => config.entries)
  const servers = useApp((state) => state.servers).filter(({ state }) => state.kind !== 'off')
  if (!chat) return null

  const { id, offServers } = chat
  const inUse = servers.filter(({ name }) => offersServer(chat, name))
  function toolCount(server: ServerView) {
    const off = [entries[server.name]?.disabledTools, offToolsOf(chat ?? {}, server.name)].flat()
    return sessionOf(server) ? server.tools.filter(({ name }) => !off.includes(name)).length : 0
  }
  const offer = (name: string, on: boolean) =>
    attempt(call('chat.update', { id, ...switchServer(offServers, chat.servers, name, on) }))

  const summary = (
    <>
      {t('toolCount', { count: inUse.reduce((sum, server) => sum + toolCount(server), 0) })}
      {inUse.some(({ state }) => state.kind === 'failed') && <span className="size-2 rounded-full bg-bad" />}
    </>
  )
  return (
    <Popover side="above" button={{ look: 'quiet', icon: Plug, children: summary }}>
      {() => (
        <div className="flex w-72 flex-col">
          {!servers.length && <p className="px-2 py-1.5 text-muted">{t('noServers')}</p>}
          {servers.map((server) => (
            <div key={server.name} className="flex h-8 items-center gap-2 px-2">
              <ServerIcon
                server={server.name}
                icons={sessionOf(server)?.icons}
                fallback={<Plug aria-hidden className="text-muted" />}
              />
              <span className="flex-1 truncate">{server.name}</span>
              {isAsleep(server) && <Moon role="img" aria-label={asleep} className="size-3.5! text-muted" />}
              {server.state.kind === 'ready' ? (
                <span className="text-xs text-muted">{toolCount(server)}</span>
              ) : needsSignIn(server.state) ? (
                <Badge tone="accent">{t('serverSignIn')}</Badge>
              ) : server.state.kind === 'failed' ? (
                <Badge tone="bad">{t('serverFailed')}</Badge>
              ) : (
                <Badge>{t('serverStarting')}</Badge>
              )}
              <Switch
                label={t('offerServer', { server: server.name })}
                checked={inUse.includes(server)}
                onChange={(on) => offer(server.name, on)}
              />
            </div>
          ))}
          <div className="mt-1 flex *:flex-1">
            {servers.length > 0 && (
              <Button look="quiet" onClick={() => openDialog({ kind: 'setup', chatId: id })}>
                {t('chooseTools')}
              </Button>
            )}
            <Button look="quiet" onClick={() => goTo('servers')}>
              {t('manageServers')}
            </Button>
          </div>
        </div>
      )}
    </Popover>
  )
}
