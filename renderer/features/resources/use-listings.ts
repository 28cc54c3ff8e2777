import { useEffect, useState } from 'react'
import type { CatalogName, Listing } from '@shared/catalog'
import { toProblem, type Problem } from '@shared/problem'
import { isAsleep, type ServerView } from '@shared/server'
import { call } from '../../app/bridge'
import { attempt } from '../../app/toasts'

interface Loaded {
  listing?: Listing
  problem?: Problem
}

/** Asking for a list is what starts a server that is asleep. */
export const wake = (server: string, of: CatalogName) => attempt(call('catalog.list', { server, of }))

/** What each running server lists, read again when it announces a change or `round` goes up. */
export function useListings(servers: ServerView[], of: CatalogName, round = 0) {
  const [loaded, setLoaded] = useState(new Map<string, Loaded>())
  const running = servers.filter((server) => server.state.kind === 'ready' && !isAsleep(server))
  const versions = JSON.stringify(running.map(({ name, listsVersion }) => [name, listsVersion, round]))

  useEffect(() => {
    let isCurrent = true
    for (const [server] of JSON.parse(versions) as [string][]) {
      const keep = (result: Loaded) =>
        isCurrent && setLoaded((before) => new Map(before).set(`${of} ${server}`, result))
      call('catalog.list', { server, of }).then(
        (listing) => keep({ listing }),
        (error: unknown) => keep({ problem: toProblem(error) }),
      )
    }
    return () => {
      isCurrent = false
    }
  }, [versions, of])

  return (server: string): Loaded => loaded.get(`${of} ${server}`) ?? {}
}
