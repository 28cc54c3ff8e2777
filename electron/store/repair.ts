import { existsSync, renameSync, rmSync } from 'node:fs'
import { DatabaseSync, type SQLOutputValue } from 'node:sqlite'
import { setImmediate } from 'node:timers/promises'
import { toProblem } from '@shared/problem'
import { createChatStore } from './chats'
import { openDamageNote } from './damage-note'
import { openDatabase, type Database } from './database'
import { titleFrom } from './journal'
import { versionOf } from './migrate'
import { migrations } from './migrations'
import { storageFault } from './storage-fault'

/** Consent is never taken from a damaged file: the person is asked again. */
const NOT_RESCUED = ['grants', 'server_policies']
const ROWS_AT_ONCE = 200
/** A table is given up once this many row numbers in a row cannot be read. Those of deleted rows count too. */
const LONGEST_GAP = { beforeSoundEnd: 1_000_000, otherwise: 20_000 }

const BLANK_CHAT = { title: '', offServers: [], leafId: null, updatedAt: 0 }

type Row = Record<string, SQLOutputValue>

/** Gives nothing where the file is too damaged for it. Any other fault, such as a full disk, ends the repair. */
function unlessDamaged<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch (error) {
    const { code } = toProblem(storageFault(error, ''))
    if (code === 'database-damaged' || code === 'unexpected') return undefined
    throw error
  }
}

/** A scan ends at a bad page, so each row is sought by its number, which leads round it. */
function* readableRows(damaged: DatabaseSync, table: string): Generator<Row> {
  const next = unlessDamaged(() =>
    damaged.prepare(`SELECT *, rowid AS place FROM "${table}" WHERE rowid >= ? ORDER BY rowid LIMIT 1`),
  )
  if (!next) return
  const hasSoundEnd = unlessDamaged(() => [next.get(Number.MAX_SAFE_INTEGER)])
  const longestGap = LONGEST_GAP[hasSoundEnd ? 'beforeSoundEnd' : 'otherwise']
  for (let place = 0, gap = 0; gap < longestGap; place++) {
    const found = unlessDamaged(() => [next.get(place)])
    gap = found ? 0 : gap + 1
    if (!found) continue
    if (!found[0]) return
    const { place: at, ...row } = found[0]
    place = Math.max(place, Number(at))
    yield row
  }
}

function isWhole({ id, body }: Row): boolean {
  if (body === undefined) return true
  const value = unlessDamaged(() => JSON.parse(String(body)) as { id?: unknown })
  return Boolean(value) && (typeof id !== 'string' || value?.id === id)
}

/** In one statement where it can, since the search index is written out after each. */
function insert(database: Database, table: string, rows: Row[]) {
  const names = Object.keys(rows[0] ?? {}).map((name) => `"${name}"`)
  const places = rows.map(() => `(${names.map(() => '?').join()})`)
  const sql = `INSERT INTO "${table}" (${names.join()}) VALUES ${places.join()}`
  const wentIn = unlessDamaged(() => [database.run(sql, ...rows.flatMap((row) => Object.values(row)))])
  if (!wentIn && rows.length > 1) for (const row of rows) insert(database, table, [row])
}

/** Messages may outlive the row of their chat. */
function addMissingChats(database: Database, messages: Row[]) {
  for (const id of new Set(messages.map(({ chat_id }) => String(chat_id)))) {
    database.run('INSERT OR IGNORE INTO chats (id, body) VALUES (?, ?)', id, JSON.stringify({ id }))
  }
}

/** The search index is not copied: it is built anew as the messages arrive. */
async function copyRows(damaged: DatabaseSync, database: Database) {
  const tables = database.rows<{ name: string }>(
    `SELECT name FROM sqlite_schema JOIN pragma_table_list AS listed USING (name)
     WHERE listed.type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY sqlite_schema.rowid`,
  )
  for (const { name } of tables.filter((table) => !NOT_RESCUED.includes(table.name))) {
    let batch: Row[] = []
    function write() {
      if (name === 'messages') addMissingChats(database, batch)
      insert(database, name, batch)
      batch = []
    }
    for (const row of readableRows(damaged, name)) {
      if (isWhole(row)) batch.push(row)
      if (batch.length < ROWS_AT_ONCE) continue
      database.transaction(write)
      await setImmediate()
    }
    if (batch.length) database.transaction(write)
  }
}

async function rescue(keptAt: string, path: string) {
  if (!existsSync(keptAt)) return
  const damaged = new DatabaseSync(keptAt, { readOnly: true, defensive: false })
  try {
    // Without this, SQLite reads nothing from a file that is shorter than its header says.
    unlessDamaged(() => damaged.exec('PRAGMA writable_schema = ON'))
    const version = unlessDamaged(() => versionOf(damaged)) || migrations.length
    const database = openDatabase(path, { migrations: migrations.slice(0, Math.max(version, 1)) })
    await copyRows(damaged, database).finally(() => database.close())
  } finally {
    damaged.close()
  }
}

/** A chat that lost its last message shows its newest. Being older now, it gives way to its copy in a backup. */
function mendChats(database: Database) {
  createChatStore(database).rewrite((found) => {
    const chat = { ...BLANK_CHAT, ...found }
    if (database.rows('SELECT 1 FROM messages WHERE id = ?', chat.leafId).length) return chat
    const [newest] = database.rows<{ id: string; text: string; at: number }>(
      `SELECT id, body ->> '$.text' AS text, body ->> '$.createdAt' AS at FROM messages
       WHERE chat_id = ? ORDER BY number DESC LIMIT 1`,
      chat.id,
    )
    const title = chat.title || titleFrom(newest?.text ?? '')
    return { ...chat, title, leafId: newest?.id ?? null, updatedAt: (newest?.at ?? 1) - 1 }
  })
}

/** Keeps the damaged file aside, and fills a new one with what can be read. After a crash it starts over. */
export async function repairDatabase(path: string) {
  const { keptAt, done } = openDamageNote(path).ask()
  // The log goes first, so that it is never found beside a database that is not its own.
  if (!existsSync(keptAt))
    for (const ending of ['-wal', ''])
      if (existsSync(path + ending)) renameSync(path + ending, keptAt + ending)
  for (const ending of ['-wal', '-shm', '']) rmSync(path + ending, { force: true })
  await rescue(keptAt, path)

  const database = openDatabase(path)
  try {
    mendChats(database)
    const [counts] = database.rows<{ chats: number; messages: number }>(
      'SELECT count(DISTINCT chat_id) AS chats, count(*) AS messages FROM messages',
    )
    done(counts)
  } finally {
    database.close()
  }
}
