import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Hit } from '@shared/search'
import { takeTurns } from '../plumbing/take-turns'
import type { Query } from './search'

/** Milliseconds without a search after which the worker's memory is given back. */
const IDLE_TIME = 60_000

/** Searches off the main thread, one query at a time. A query that a newer one has overtaken finds nothing. */
export function createSearcher(path: string): (query: Query) => Promise<Hit[]> {
  let worker: Worker | undefined
  let idle: NodeJS.Timeout | undefined
  const inTurn = takeTurns()
  let newest: Query | undefined

  function stop() {
    void worker?.terminate()
    worker = undefined
  }

  async function ask(query: Query): Promise<Hit[]> {
    if (query !== newest) return []
    clearTimeout(idle)
    worker ??= new Worker(join(__dirname, 'search-worker.js'), { workerData: path }).on('error', stop)
    worker.postMessage(query)
    const [hits] = (await once(worker, 'message')) as [Hit[]]
    idle = setTimeout(stop, IDLE_TIME).unref()
    return hits
  }

  return (query) => {
    newest = query
    return inTurn(() => ask(query))
  }
}
