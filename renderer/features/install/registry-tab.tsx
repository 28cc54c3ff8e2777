import { Search } from 'lucide-react'
import { useState } from 'react'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { OFFICIAL_REGISTRY, type ListingPage } from '@shared/install'
import { installText } from '@shared/text/install'
import { call } from '../../app/bridge'
import { useText } from '../../app/text'
import { Button } from '../../ui/button'
import { Field, Input } from '../../ui/field'
import { ProblemNote } from '../../ui/problem-note'
import { useAction } from '../../ui/use-action'
import { InstalledList } from './installed-list'
import { ListingRow } from './listing-row'

/** Later pages come from the search that was made, whatever has been typed since. */
type Found = ListingPage & { address: string; query: string }

const useAddress = create<{ typed: string }>()(persist(() => ({ typed: '' }), { name: 'registry' }))

export function RegistryTab() {
  const t = useText(installText)
  const { typed } = useAddress()
  const chosen = typed.trim() || OFFICIAL_REGISTRY
  const [words, setWords] = useState('')
  const [found, setFound] = useState<Found>()
  const { busy, problem, run } = useAction()

  const load = ({ address, query, nextCursor: cursor, listings, unreadable }: Found) =>
    run(async () => {
      const page = await call('registry.search', { address, query, cursor })
      const byName = new Map([...listings, ...page.listings].map((listing) => [listing.name, listing]))
      setFound({
        ...page,
        address,
        query,
        listings: [...byName.values()],
        unreadable: unreadable + page.unreadable,
      })
    })

  return (
    <>
      <form
        className="flex flex-col gap-2"
        onSubmit={(event) => {
          event.preventDefault()
          setFound(undefined)
          load({ address: chosen, query: words, listings: [], unreadable: 0 })
        }}
      >
        <div className="flex items-center gap-2">
          <Input
            type="search"
            aria-label={t('query')}
            placeholder={t('queryHint')}
            className="min-w-0 flex-1"
            value={words}
            onText={setWords}
          />
          <Button type="submit" look="primary" icon={Search} busy={busy}>
            {t('search')}
          </Button>
        </div>
        <details>
          <summary className="w-fit text-xs text-muted">
            {t('source', { host: URL.parse(chosen)?.host || chosen })}
          </summary>
          <Field label={t('address')} hint={t('addressHint')} className="mt-2">
            {(control) => (
              <Input
                {...control}
                spellCheck={false}
                placeholder={OFFICIAL_REGISTRY}
                value={typed}
                onText={(text) => useAddress.setState({ typed: text })}
              />
            )}
          </Field>
        </details>
      </form>
      {found && found.listings.length > 0 && (
        <ul aria-label={t('results')} className="divide-y rounded-lg border">
          {found.listings.map((listing) => (
            <ListingRow key={listing.name} address={found.address} listing={listing} />
          ))}
        </ul>
      )}
      {found && !found.listings.length && !found.nextCursor && (
        <p role="status" className="text-muted">
          {t('nothingFound')}
        </p>
      )}
      {found && found.unreadable > 0 && (
        <p className="text-xs text-muted">{t('unreadable', { count: found.unreadable })}</p>
      )}
      {problem && <ProblemNote problem={problem} />}
      {found?.nextCursor && (
        <Button className="self-center" onClick={() => !busy && load(found)}>
          {t('more')}
        </Button>
      )}
      {!found && !busy && !problem && <p className="text-muted">{t('beforeSearch')}</p>}
      {!found && !busy && <InstalledList only={({ registry }) => registry !== undefined} />}
    </>
  )
}
