import {
  Bot,
  Boxes,
  Plug,
  ScrollText,
  Search,
  Settings,
  ShieldCheck,
  SquarePen,
  type LucideIcon,
} from 'lucide-react'
import { shellText } from '@shared/text/shell'
import { WaitingButton } from '../features/approvals/waiting-button'
import { openNewChat } from '../features/chat/chat-actions'
import { ChatList } from '../features/chat/chat-list'
import { Button, IconButton } from '../ui/button'
import { runCommand } from './commands'
import { goTo, sidePages, usePlace, type PageName } from './navigation'
import { useApp } from './state'
import { useText } from './text'

const icons: Record<(typeof sidePages)[number], LucideIcon> = {
  assistants: Bot,
  servers: Plug,
  models: Boxes,
  permissions: ShieldCheck,
  audit: ScrollText,
  settings: Settings,
}

const links = sidePages.map((name) => [name, icons[name]] as const)

export function Sidebar() {
  const t = useText(shellText)
  const page = usePlace((place) => place.page)
  const faults: Partial<Record<PageName, boolean>> = {
    servers: useApp(
      ({ config, servers }) =>
        Boolean(config.problem) ||
        Object.keys(config.invalid).length > 0 ||
        servers.some(({ state }) => state.kind === 'failed'),
    ),
    settings: useApp(({ settings }) => Boolean(settings.problem)),
  }

  return (
    <aside className="flex w-52 shrink-0 flex-col border-r bg-side">
      <div className="flex gap-1.5 p-2">
        <Button className="flex-1" icon={SquarePen} onClick={() => openNewChat()}>
          {t('newChat')}
        </Button>
        <IconButton look="plain" icon={Search} label={t('search')} onClick={() => runCommand('palette')} />
      </div>
      <ChatList />
      <WaitingButton />
      <nav aria-label={t('pages')} className="flex flex-col gap-px border-t p-2">
        {links.map(([name, Icon]) => (
          <button
            key={name}
            aria-current={page === name ? 'page' : undefined}
            aria-description={faults[name] ? t('needsAttention') : undefined}
            onClick={() => goTo(name)}
            className="flex h-7.5 items-center gap-2 rounded-md px-2 hover:bg-hover aria-[current]:bg-accent-soft aria-[current]:text-link"
          >
            <Icon className="opacity-75" />
            {t(name)}
            {faults[name] && (
              <span aria-hidden title={t('needsAttention')} className="ml-auto size-2 rounded-full bg-bad" />
            )}
          </button>
        ))}
      </nav>
    </aside>
  )
}
