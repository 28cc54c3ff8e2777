import { existsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite'
import { ProblemError, toProblem } from '@shared/problem'
import { inTransaction, migrate, versionOf } from './migrate'
import { migrations as released } from './migrations'
import { storageFault } from './storage-fault'

/** Milliseconds. The command line may write while the window is open. */
export const LOCK_WAIT = 5000

/** For each connection that writes. */
export const WRITING = 'PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON'

/** A fault of the disk or the file is thrown as a `ProblemError` that names it. */
export interface Database {
  run(sql: string, ...values: SQLInputValue[]): void
  rows<Row>(sql: string, ...values: SQLInputValue[]): Row[]
  /** The parsed `body` column of each row. */
  bodies<Body>(sql: string, ...values: SQLInputValue[]): Body[]
  transaction(work: () => void): void
  /** What to throw for an error that another connection to the same file met. */
  explain(error: unknown): unknown
  close(): void
}

interface Options {
  migrations?: string[]
  onDamage?(): void
}

function wrap(connection: DatabaseSync, explain: Database['explain']): Database {
  const statements = new Map<string, StatementSync>()

  function prepared(sql: string) {
    const statement = statements.get(sql) ?? connection.prepare(sql)
    statements.set(sql, statement)
    return statement
  }

  function explaining<Result>(work: () => Result): Result {
    try {
      return work()
    } catch (error) {
      throw explain(error)
    }
  }

  return {
    run: (sql, ...values) => void explaining(() => prepared(sql).run(...values)),
    rows: <Row>(sql: string, ...values: SQLInputValue[]) =>
      explaining(() => prepared(sql).all(...values) as Row[]),
    bodies: <Body>(sql: string, ...values: SQLInputValue[]) =>
      explaining(() =>
        prepared(sql)
          .all(...values)
          .map(({ body }) => JSON.parse(body as string) as Body),
      ),
    transaction: (work) => explaining(() => inTransaction(connection, work)),
    explain,
    close: () => connection.close(),
  }
}

function connect(path: string, known: number, readOnly: boolean): DatabaseSync {
  const connection = new DatabaseSync(path, { readOnly, timeout: LOCK_WAIT })
  try {
    if (versionOf(connection) > known) throw new ProblemError({ code: 'database-newer', values: { path } })
    return connection
  } catch (error) {
    connection.close()
    throw error
  }
}

/** A connection that can write would fold the log into a file that must be left alone, or delete it. */
function checkBeforeWriting(path: string, known: number) {
  if (!statSync(`${path}-wal`, { throwIfNoEntry: false })?.size) return
  if (!existsSync(path) || statSync(path).size === 0)
    throw new ProblemError({ code: 'database-damaged', values: { folder: dirname(path) } })
  connect(path, known, true).close()
}

export function openDatabase(path: string, { migrations = released, onDamage }: Options = {}): Database {
  function explain(error: unknown) {
    const fault = storageFault(error, dirname(path))
    if (toProblem(fault).code === 'database-damaged') onDamage?.()
    return fault
  }

  let connection: DatabaseSync | undefined
  try {
    checkBeforeWriting(path, migrations.length)
    connection = connect(path, migrations.length, false)
    connection.exec(WRITING)
    migrate(connection, path, migrations)
    return wrap(connection, explain)
  } catch (error) {
    connection?.close()
    throw explain(error)
  }
}
