import { Moon } from 'lucide-react'
import { useState } from 'react'
import type { CatalogItem } from '@shared/catalog'
import { offersServer } from '@shared/chat'
import { explain } from '@shared/problem'
import { isAsleep, offers } from '@shared/server'
import { resourcesText } from '@shared/text/resources'
import { useApp } from '../../app/state'
import { useLanguage, useText } from '../../app/text'
import { SuggestionList, useSuggestions } from '../../ui/suggestions'
import { useOpenChat } from '../chat/use-open-chat'
import { ItemIcon } from './server-icon'
import { closeness, type Trigger } from './trigger'
import { useListings, wake } from './use-listings'

const MOST_ROWS = 50

/** The composer's `@` and `/` menu. Escape puts it away until that `@` or `/` is gone. */
export function useCatalogMenu(
  trigger: Trigger | undefined,
  onPick: (server: string, item: CatalogItem) => void,
) {
  const t = useText(resourcesText)
  const language = useLanguage()
  const [isDismissed, setDismissed] = useState(false)
  if (isDismissed && !trigger) setDismissed(false)
  const { of = 'resources', query = '' } = trigger ?? {}
  const chat = useOpenChat()
  const servers = useApp((state) => state.servers).filter(
    (server) => trigger && !isDismissed && offers(server, of) && offersServer(chat ?? {}, server.name),
  )
  const listingOf = useListings(servers, of)

  const matches = servers
    .flatMap(({ name }) =>
      (listingOf(name).listing?.items ?? []).map((item) => ({ name, item, score: closeness(item, query) })),
    )
    // An app's page is a resource too, but of no use in a message.
    .filter(({ item, score }) => score && !item.id.startsWith('ui://'))
    .sort((one, other) => other.score - one.score)
  const items = matches.slice(0, MOST_ROWS).map(({ name, item }) => ({
    key: JSON.stringify([name, item.kind, item.id]),
    pick: () => onPick(name, item),
    content: (
      <>
        <ItemIcon server={name} item={item} />
        <span className="max-w-1/2 shrink-0 truncate font-medium">{item.title}</span>
        <span className="flex-1 truncate text-xs text-muted">
          {item.kind === 'prompt' ? item.description : item.id}
        </span>
        <span className="max-w-1/5 truncate text-xs text-muted">{name}</span>
      </>
    ),
  }))
  const sleepers = servers
    .filter((server) => isAsleep(server) && !listingOf(server.name).listing)
    .map(({ name }) => ({
      key: name,
      pick: () => wake(name, of),
      content: (
        <>
          <Moon aria-hidden className="text-muted" />
          <span className="truncate">{t('wake', { server: name })}</span>
        </>
      ),
    }))
  const remarks = servers.flatMap((server) => {
    const { listing, problem } = listingOf(server.name)
    const cause = problem ? explain(problem, language).cause : !listing && !isAsleep(server) && t('loading')
    return cause ? t('unlisted', { server: server.name, cause }) : []
  })
  if (matches.length > MOST_ROWS) remarks.push(t('more', { count: matches.length - MOST_ROWS }))

  // A word that is merely found somewhere in an item is as likely to be the person's own.
  const isSure = !query || matches[0]?.score === 2
  const { takeKey, list, control } = useSuggestions([...items, ...sleepers], query, isSure, () =>
    setDismissed(true),
  )
  const menu = list.rows.length + remarks.length > 0 && (
    <div className="card absolute inset-x-0 bottom-full mb-1.5 p-1 shadow-float">
      <SuggestionList {...list} label={t(of)} />
      {remarks.map((remark) => (
        <p key={remark} className="truncate px-2 py-1 text-xs text-muted">
          {remark}
        </p>
      ))}
    </div>
  )
  return { takeKey, control, menu }
}
