import { once } from 'node:events'
import type { SQLInputValue } from 'node:sqlite'
import { Worker } from 'node:worker_threads'
import { LOCK_WAIT, WRITING, type Database } from './database'

type Statement = [sql: string, ...values: SQLInputValue[]]

/** Its text is the worker's whole program, so it must stand alone. A failure ends the worker, which rolls back. */
function serve() {
  const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads')
  const { path, timeout, settings } = workerData as { path: string; timeout: number; settings: string }
  const connection = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path, { timeout })
  connection.exec(settings)
  const changes = () => Number(connection.prepare('SELECT total_changes() AS n').get()?.n)
  parentPort?.on('message', (statements: Statement[]) => {
    const before = changes()
    connection.exec('BEGIN IMMEDIATE')
    for (const [sql, ...values] of statements) connection.prepare(sql).run(...values)
    connection.exec('COMMIT')
    parentPort.postMessage(changes() - before)
  })
}

/**
 * Runs transactions on another thread, one at a time. The main thread starts each, so a write of its own waits
 * for one at most.
 */
export function openBackgroundWriter(database: Database, path: string) {
  let worker: Worker | undefined
  return {
    /** What `work` runs is only noted, so it cannot read its own writes. Gives the number of rows changed. */
    async transaction(work: (noting: Database) => void): Promise<number> {
      const statements: Statement[] = []
      work({ ...database, run: (...statement) => void statements.push(statement) })
      if (!statements.length) return 0
      const workerData = { path, timeout: LOCK_WAIT, settings: WRITING }
      worker ??= new Worker(`(${serve.toString()})()`, { eval: true, workerData })
      worker.postMessage(statements)
      const answer = await once(worker, 'message').catch((error: unknown) =>
        Promise.reject(database.explain(error)),
      )
      return answer[0] as number
    },
    close: () => worker?.terminate(),
  }
}
