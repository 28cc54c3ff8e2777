import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../e2e/support/scratch-folder.mjs'
import { openDatabase } from './database'
import { newestCopy } from './migrate'
import { migrations } from './migrations'

const NOTES = 'CREATE TABLE notes AS SELECT id FROM chats'
const ADD_CHAT = "INSERT INTO chats (id, body) VALUES ('a', '{}')"

function withOneChat() {
  const path = join(scratchFolder(), 'parley.db')
  const database = openDatabase(path)
  database.run(ADD_CHAT)
  return { path, database }
}

/** The files as a crash would leave them, with the latest writes still in the log. */
function crashed(path) {
  const copy = join(scratchFolder(), 'parley.db')
  for (const ending of ['', '-wal']) copyFileSync(path + ending, copy + ending)
  return copy
}

const bytesOf = (path) => ['', '-wal'].map((ending) => readFileSync(path + ending, 'base64'))

function read(path, sql, options?) {
  const database = openDatabase(path, options)
  const rows = database.rows(sql)
  database.close()
  return rows
}

test('a database from a newer release is refused and left as it is', () => {
  const path = join(scratchFolder(), 'parley.db')
  const database = openDatabase(path)
  database.run('PRAGMA user_version = 999')
  database.close()
  const before = readFileSync(path)
  expect(() => openDatabase(path)).toThrow(/newer Parley/)
  expect(readFileSync(path).equals(before)).toBe(true)
})

test('a transaction that fails leaves nothing behind', () => {
  const database = openDatabase(':memory:')
  const insert = () => database.run("INSERT INTO chats (id, body) VALUES ('a', '{}')")
  expect(() => database.transaction(() => [insert(), insert()])).toThrow(/UNIQUE/)
  expect(database.rows('SELECT id FROM chats')).toEqual([])
})

test('so is one that a newer release crashed on, with its version still in the log', () => {
  const { path, database } = withOneChat()
  database.run('PRAGMA user_version = 999')
  const left = crashed(path)
  database.close()
  const before = bytesOf(left)
  expect(() => openDatabase(left)).toThrow(/newer Parley/)
  expect(bytesOf(left)).toEqual(before)
})

test('a log whose database has been emptied is damage, and is not thrown away', () => {
  const { path, database } = withOneChat()
  const left = crashed(path)
  database.close()
  writeFileSync(left, '')
  const before = bytesOf(left)
  expect(() => openDatabase(left)).toThrow(/is damaged/)
  expect(bytesOf(left)).toEqual(before)
})

test('a migration leaves a copy that the release before opens, with what was still in the log', () => {
  const { path, database } = withOneChat()
  const left = crashed(path)
  database.close()
  expect(newestCopy(path)).toBeUndefined()
  expect(read(left, 'SELECT id FROM notes', { migrations: [...migrations, NOTES] })).toEqual([{ id: 'a' }])
  expect(newestCopy(left)).toBe(`${left}.format-${migrations.length}`)
  expect(read(newestCopy(left), 'SELECT id FROM chats')).toEqual([{ id: 'a' }])
})

test('a migration that fails undoes those before it too', () => {
  const { path, database } = withOneChat()
  database.close()
  const failing = [...migrations, 'DELETE FROM chats', 'DROP TABLE missing']
  expect(() => openDatabase(path, { migrations: failing })).toThrow(/no such table/)
  expect(read(path, 'SELECT id FROM chats')).toEqual([{ id: 'a' }])
})

test('nothing is migrated if the copy cannot be made', () => {
  const { path, database } = withOneChat()
  database.close()
  const copy = `${path}.format-${migrations.length}`
  mkdirSync(copy)
  expect(() => openDatabase(path, { migrations: [...migrations, 'DELETE FROM chats'] })).toThrow(
    /rename|read-only/,
  )
  expect(read(path, 'SELECT id FROM chats')).toEqual([{ id: 'a' }])
  expect(existsSync(`${copy}.partial`)).toBe(false)
})

test('a full database names the disk, and takes the write once there is room', () => {
  const { database } = withOneChat()
  const grow = () => database.run('UPDATE chats SET body = ?', JSON.stringify('x'.repeat(100_000)))
  database.run('PRAGMA max_page_count = 1')
  expect(() => database.transaction(grow)).toThrow(/is full/)
  database.run('PRAGMA max_page_count = 1000')
  grow()
  expect(database.bodies('SELECT body FROM chats')[0]).toHaveLength(100_000)
  database.close()
})
