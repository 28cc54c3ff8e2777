import { readdirSync, renameSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { DatabaseSync } from 'node:sqlite'

export const versionOf = (connection: DatabaseSync) =>
  Number(connection.prepare('PRAGMA user_version').get()?.user_version)

export function inTransaction(connection: DatabaseSync, work: () => void) {
  connection.exec('BEGIN IMMEDIATE')
  try {
    work()
    connection.exec('COMMIT')
  } catch (error) {
    if (connection.isTransaction) connection.exec('ROLLBACK')
    throw error
  }
}

export const COPY_NAME = /^parley\.db\.format-(\d+)$/

/** The copy that the last migration of the database at `path` left beside it. */
export function newestCopy(path: string): string | undefined {
  const format = (name: string) => Number(COPY_NAME.exec(basename(name))?.[1] ?? 0)
  const [name] = readdirSync(dirname(path))
    .filter(format)
    .sort((one, other) => format(other) - format(one))
  return name && join(dirname(path), name)
}

/** The copy has its name only once it is whole. */
function keepCopy(connection: DatabaseSync, copy: string) {
  const partial = `${copy}.partial`
  const clear = () => [partial, `${partial}-journal`].forEach((file) => rmSync(file, { force: true }))
  clear()
  try {
    connection.prepare('VACUUM INTO ?').run(partial)
    renameSync(partial, copy)
  } finally {
    clear()
  }
}

/** Runs all the migrations that are due or none, and never without a copy of what was there. */
export function migrate(connection: DatabaseSync, path: string, migrations: string[]) {
  const found = versionOf(connection)
  if (found === migrations.length) return
  if (found > 0) keepCopy(connection, `${path}.format-${found}`)
  inTransaction(connection, () => {
    // The command line may have got here first.
    for (const migration of migrations.slice(versionOf(connection))) connection.exec(migration)
    connection.exec(`PRAGMA user_version = ${migrations.length}`)
  })
}
