import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../e2e/support/scratch-folder.mjs'
import { openDatabase } from './database'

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
