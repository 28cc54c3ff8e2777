import { setTimeout as delay } from 'node:timers/promises'
import { toProblem } from '@shared/problem'
import type { Diagnosis } from '@shared/server'
import type { ServerEntry } from '@shared/server-entry'
import type { Connection, ConnectionContext } from './connection'
import { untilAborted } from './until-aborted'

/** A network may take a while to come back, after sleep for instance. */
const RESTART_PAUSES = { local: [250, 1000, 4000], remote: [250, 1000, 4000, 10_000, 20_000] }
/** A server that has run this long is forgiven its earlier crashes. */
const STABLE_TIME = 60_000

interface Ward {
  entry(): ServerEntry
  context: ConnectionContext
  onReady(connection: Connection): void
  onRestarting(attempt: number, diagnosis: Diagnosis, endPause: () => void): void
  onFailed(diagnosis: Diagnosis): void
}

/** Keeps a server connected until `signal` aborts or it fails for good, and then leaves nothing behind. */
export async function supervise(ward: Ward, signal: AbortSignal): Promise<void> {
  const leftovers: Promise<void>[] = []
  const connections = new Set<Connection>()
  try {
    for (let attempt = 0; ;) {
      signal.throwIfAborted()
      const { connect } = await import('./connect')
      const opening = await connect(ward.entry(), ward.context, signal, (closed) => leftovers.push(closed))
      if ('connection' in opening) connections.add(opening.connection)
      signal.throwIfAborted()

      let diagnosis: Diagnosis
      if ('connection' in opening) {
        const { connection, subject } = opening
        const since = performance.now()
        ward.onReady(connection)
        const problem = await untilAborted(connection.ended, signal)
        signal.throwIfAborted()
        const { exitCode, stderr } = connection.link.evidence()
        diagnosis = { problem, ...subject, exitCode, stderr }
        const retired = connection.retire().then(() => void connections.delete(connection))
        if (connection.link.kind === 'stdio') leftovers.push(retired)
        // Only a call reveals an expired session, so renewing it cannot turn into a loop.
        if (problem.code === 'server-session-expired' || performance.now() - since > STABLE_TIME) attempt = 0
      } else if (attempt === 0) {
        // A server that has never started will not start by being asked again.
        return ward.onFailed(opening.diagnosis)
      } else {
        diagnosis = opening.diagnosis
      }

      const pause = RESTART_PAUSES[ward.entry().transport === 'stdio' ? 'local' : 'remote'][attempt++]
      if (pause === undefined) return ward.onFailed(diagnosis)
      const hurry = Promise.withResolvers<void>()
      ward.onRestarting(attempt, diagnosis, hurry.resolve)
      await Promise.all([Promise.race([delay(pause, undefined, { signal }), hurry.promise]), ...leftovers])
      leftovers.length = 0
    }
  } catch (error) {
    if (!signal.aborted) ward.onFailed({ problem: toProblem(error) })
  } finally {
    await Promise.allSettled([...leftovers, ...[...connections].map((connection) => connection.close())])
  }
}
