import { ArrowLeft, RotateCw } from 'lucide-react'
import { useState } from 'react'
import type { CatalogItem, CatalogName } from '@shared/catalog'
import { isAsleep, type ServerView } from '@shared/server'
import { resourcesText } from '@shared/text/resources'
import { goTo } from '../../app/navigation'
import { useText } from '../../app/text'
import { Badge } from '../../ui/badge'
import { Button, IconButton } from '../../ui/button'
import { Input } from '../../ui/field'
import { ProblemNote } from '../../ui/problem-note'
import { Revealed } from '../../ui/revealed'
import { ItemView } from './item-view'
import { ItemIcon } from './server-icon'
import { closeness } from './trigger'
import { useListings, wake } from './use-listings'

const MOST_SHOWN = 100

const keyOf = ({ kind, id }: CatalogItem) => `${kind} ${id}`

function Heading({ server, item }: { server: ServerView; item: CatalogItem }) {
  const t = useText(resourcesText)
  return (
    <span className="flex min-w-0 flex-1 items-center gap-2">
      <ItemIcon server={server.name} item={item} />
      <span className="max-w-1/2 shrink-0 truncate font-medium">
        <Revealed text={item.title} />
      </span>
      <code className="flex-1 truncate text-xs text-muted">
        {item.id !== item.title && <Revealed text={item.id} />}
      </code>
      {item.kind === 'template' && <Badge>{t('template')}</Badge>}
      {server.subscriptions?.some(({ uri }) => uri === item.id) && (
        <Badge tone="accent">{t('following')}</Badge>
      )}
    </span>
  )
}

/** A resource that is followed stays in reach, though it came from a template or has left the list. */
function withFollowed(items: CatalogItem[], { subscriptions = [] }: ServerView): CatalogItem[] {
  const unlisted = subscriptions.filter(({ uri }) => !items.some(({ id }) => id === uri))
  return [
    ...unlisted.map(({ uri }): CatalogItem => ({ kind: 'resource', id: uri, title: uri, parameters: [] })),
    ...items,
  ]
}

function CatalogTab({ server, of }: { server: ServerView; of: CatalogName }) {
  const t = useText(resourcesText)
  const [query, setQuery] = useState('')
  const [round, setRound] = useState(0)
  const [opened, open] = useState<CatalogItem>()
  const [lastOpened, setLastOpened] = useState<string>()
  const { listing, problem } = useListings([server], of, round)(server.name)

  if (opened) {
    return (
      <>
        <div className="flex items-center gap-1">
          <IconButton autoFocus icon={ArrowLeft} label={t('back')} onClick={() => open(undefined)} />
          <Heading server={server} item={opened} />
        </div>
        <ItemView server={server} item={opened} onUsed={() => goTo('chat')} />
      </>
    )
  }
  if (!listing && isAsleep(server)) {
    return (
      <Button className="my-6 self-center" onClick={() => wake(server.name, of)}>
        {t('wake', { server: server.name })}
      </Button>
    )
  }

  const listed = listing?.items ?? []
  const items = of === 'resources' ? withFollowed(listed, server) : listed
  const found = items.filter((item) => closeness(item, query))
  const remarks = [
    found.length > MOST_SHOWN && t('more', { count: found.length - MOST_SHOWN }),
    listing?.cut && t('cut'),
    listing?.malformed && t('malformed', { count: listing.malformed }),
    found.length && t(`${of}Hint`),
  ].filter(Boolean)
  return (
    <>
      <div className="flex gap-1">
        <Input
          type="search"
          aria-label={t('search')}
          placeholder={t('search')}
          value={query}
          onText={setQuery}
        />
        <IconButton
          icon={RotateCw}
          label={t('refresh')}
          onClick={() => (isAsleep(server) ? wake(server.name, of) : setRound(round + 1))}
        />
      </div>
      {problem && <ProblemNote problem={problem} />}
      {!problem && !found.length && (
        <p className="py-6 text-center text-muted">
          {t(!listing ? 'loading' : items.length ? 'noMatch' : 'none')}
        </p>
      )}
      <ul className="card divide-y overflow-hidden empty:hidden">
        {found.slice(0, MOST_SHOWN).map((item) => (
          <li key={keyOf(item)}>
            <button
              autoFocus={keyOf(item) === lastOpened}
              onBlur={() => setLastOpened(undefined)}
              onClick={() => {
                open(item)
                setLastOpened(keyOf(item))
              }}
              className="block w-full px-3 py-2 text-left -outline-offset-2 hover:bg-hover"
            >
              <Heading server={server} item={item} />
              {item.description && (
                <span className="mt-0.5 block truncate pl-6 text-xs text-muted">{item.description}</span>
              )}
            </button>
          </li>
        ))}
      </ul>
      {remarks.map((remark) => (
        <p key={String(remark)} className="-mb-1.5 text-xs text-muted">
          {remark}
        </p>
      ))}
    </>
  )
}

export const ResourcesTab = ({ server }: { server: ServerView }) => (
  <CatalogTab server={server} of="resources" />
)

export const PromptsTab = ({ server }: { server: ServerView }) => <CatalogTab server={server} of="prompts" />
