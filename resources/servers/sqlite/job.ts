import { constants, DatabaseSync } from 'node:sqlite'
import { describeRows } from './rows'

export interface Job {
  kind: keyof typeof jobs
  file: string
  sql: string
}

const MOST_MEMORY = 512 * 2 ** 20
const LOCK_WAIT = 5000

/** Those that describe the database. Others can name files, or switch its protections off. */
const PRAGMAS =
  /^(table_(x?info|list)|index_(x?info|list)|foreign_key_(list|check)|(integrity|quick)_check|(user|data)_version|page_(count|size))$/i
const NO_STATEMENT = /^(?:[\s;]+|--.*|\/\*[^]*?(?:\*\/|$))*/

const SCHEMA = `SELECT sql FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'
  AND name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow') ORDER BY name`

function authorize(action: number, subject: string | null): number {
  // VACUUM INTO attaches its target, so this stops that too.
  if (action === constants.SQLITE_ATTACH) return constants.SQLITE_DENY
  if (action === constants.SQLITE_PRAGMA && !PRAGMAS.test(subject ?? '')) return constants.SQLITE_DENY
  // A write is one transaction already.
  if (action === constants.SQLITE_TRANSACTION)
    return subject === 'ROLLBACK' ? constants.SQLITE_DENY : constants.SQLITE_IGNORE
  return constants.SQLITE_OK
}

/** SQLite itself finds where the first statement ends. */
function takeStatement(database: DatabaseSync, sql: string) {
  const text = sql.replace(NO_STATEMENT, '')
  if (!text) throw new Error('There is no statement to run.')
  const statement = database.prepare(text)
  return { statement, rest: text.slice(statement.sourceSQL.length).replace(NO_STATEMENT, '') }
}

const jobs = {
  schema(database: DatabaseSync) {
    const tables = database.prepare(SCHEMA).all()
    return tables.map(({ sql }) => `${String(sql)};`).join('\n') || 'The database has no tables.'
  },

  read(database: DatabaseSync, sql: string) {
    // Opening the file read-only still leaves temporary tables writable.
    database.exec('PRAGMA query_only = ON')
    database.setAuthorizer(authorize)
    const { statement, rest } = takeStatement(database, sql)
    if (rest) throw new Error('Send one statement at a time.')
    return describeRows(statement)
  },

  write(database: DatabaseSync, sql: string) {
    database.exec('BEGIN IMMEDIATE')
    database.setAuthorizer(authorize)
    let returned: string[] = []
    let changed = 0
    const total = database.prepare('SELECT total_changes() AS total, changes() AS latest')
    let before = total.get()?.total
    for (let rest = sql; rest;) {
      const next = takeStatement(database, rest)
      if (next.statement.columns().length) returned = [describeRows(next.statement)]
      else next.statement.run()
      // `changes()` keeps its old value after a statement that changes no rows, such as CREATE.
      const after = total.get()
      if (after?.total !== before) changed += Number(after?.latest)
      before = after?.total
      rest = next.rest
    }
    database.setAuthorizer(null)
    database.exec('COMMIT')
    return [`Done. Rows changed: ${changed}.`, ...returned].join('\n')
  },

  recover(database: DatabaseSync) {
    database.exec('PRAGMA user_version')
    return ''
  },
}

const hints: [RegExp, string][] = [
  [/not authorized|authorization denied/, 'ATTACH, VACUUM, ROLLBACK and most pragmas are not allowed.'],
  [/readonly database/, 'Reading cannot change the database.'],
  [/database is locked/, 'Another program is using the database.'],
]

export function runJob({ kind, file, sql }: Job): string {
  const readOnly = kind === 'schema' || kind === 'read'
  const database = new DatabaseSync(file, { readOnly, timeout: LOCK_WAIT })
  try {
    database.exec(`PRAGMA hard_heap_limit = ${MOST_MEMORY}`)
    return jobs[kind](database, sql)
  } catch (cause) {
    const { message } = cause as Error
    const hint = hints.find(([pattern]) => pattern.test(message))?.[1]
    throw new Error([message, hint, kind === 'write' && 'Nothing was changed.'].filter(Boolean).join('\n'), {
      cause,
    })
  } finally {
    database.close()
  }
}
