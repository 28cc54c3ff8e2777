import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite'
import { ProblemError } from '@shared/problem'
import { migrations } from './migrations'

export interface Database {
  run(sql: string, ...values: SQLInputValue[]): void
  rows<Row>(sql: string, ...values: SQLInputValue[]): Row[]
  /** The parsed `body` column of each row. */
  bodies<Body>(sql: string, ...values: SQLInputValue[]): Body[]
  transaction(work: () => void): void
  close(): void
}

function wrap(connection: DatabaseSync): Database {
  const statements = new Map<string, StatementSync>()

  function prepared(sql: string) {
    const statement = statements.get(sql) ?? connection.prepare(sql)
    statements.set(sql, statement)
    return statement
  }

  return {
    run: (sql, ...values) => void prepared(sql).run(...values),
    rows: <Row>(sql: string, ...values: SQLInputValue[]) => prepared(sql).all(...values) as Row[],
    bodies: <Body>(sql: string, ...values: SQLInputValue[]) =>
      prepared(sql)
        .all(...values)
        .map(({ body }) => JSON.parse(body as string) as Body),
    transaction(work) {
      connection.exec('BEGIN IMMEDIATE')
      try {
        work()
        connection.exec('COMMIT')
      } catch (error) {
        if (connection.isTransaction) connection.exec('ROLLBACK')
        throw error
      }
    },
    close: () => connection.close(),
  }
}

export function openDatabase(path: string): Database {
  // The command line may write while the window is open.
  const connection = new DatabaseSync(path, { timeout: 5000 })
  const database = wrap(connection)
  const version = () => Number(connection.prepare('PRAGMA user_version').get()?.user_version)
  if (version() > migrations.length) {
    connection.close()
    throw new ProblemError({ code: 'database-newer', values: { path } })
  }
  connection.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON')
  if (version() < migrations.length) {
    database.transaction(() => {
      for (const migration of migrations.slice(version())) connection.exec(migration)
      connection.exec(`PRAGMA user_version = ${migrations.length}`)
    })
  }
  return database
}
