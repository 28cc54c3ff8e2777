import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../../e2e/fixtures/harness'
import { builtServer } from '../../e2e/support/built-servers'
import { runJob } from './sqlite/job'

const start = builtServer('sqlite')
const ENDLESS = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)'

function shop() {
  const folder = temporaryFolder()
  const file = join(folder, '商店 #1.db')
  function exec(sql) {
    using database = new DatabaseSync(file)
    database.exec(sql)
  }
  exec(`CREATE TABLE products (name TEXT UNIQUE, price REAL);
    INSERT INTO products VALUES ('茶', 12.5), ('Kettle', 45);
    CREATE VIRTUAL TABLE notes USING fts5(body); INSERT INTO notes VALUES ('green tea')`)
  function isLocked() {
    try {
      exec('BEGIN EXCLUSIVE; COMMIT')
      return false
    } catch {
      return true
    }
  }
  const job = (kind) => (sql) => runJob({ kind, file, sql })
  const read = (sql) => JSON.parse(job('read')(sql))
  return { folder, file, exec, isLocked, read, write: job('write') }
}

test('describes, reads and writes a database', async () => {
  const { ask } = await start({ args: [shop().file] })
  expect(await ask('list_tables')).toBe(
    'CREATE VIRTUAL TABLE notes USING fts5(body);\nCREATE TABLE products (name TEXT UNIQUE, price REAL);',
  )
  const sql = "INSERT INTO products VALUES ('Cup', 8)"
  expect(await ask('read_query', { sql })).toContain('Reading cannot change the database')
  expect(await ask('write_query', { sql })).toBe('Done. Rows changed: 1.')
  expect(await ask('read_query', { sql: 'SELECT name FROM products WHERE price < 30; -- cheap' })).toBe(
    '{"columns":["name"],"rows":[["茶"],["Cup"]]}',
  )
})

test('read-only offers no tool that writes, and a missing file is not created', async () => {
  const file = join(temporaryFolder(), 'gone.db')
  const { ask, tools } = await start({ args: ['--read-only', file] })
  expect(tools.toSorted()).toEqual(['list_tables', 'read_query'])
  expect(await ask('list_tables')).toContain('is not there')
  expect(existsSync(file)).toBe(false)
})

test('reading cannot write, and neither tool reaches another file', () => {
  const { folder, file, read, write } = shop()
  const before = readFileSync(file)
  for (const sql of [
    `ATTACH '${shop().file}' AS other`,
    `ATTACH '${folder}/' || 'new.db' AS other`,
    `VACUUM INTO '${folder}/copy.db'`,
    `COMMIT; VACUUM INTO '${folder}/copy.db'`,
    `PRAGMA temp_store_directory = '${folder}'`,
    'PRAGMA journal_mode = WAL',
    'PRAGMA query_only = OFF',
    'PRAGMA main."Writable_Schema" = ON',
    "SELECT load_extension('none')",
  ]) {
    for (const run of [read, write])
      expect(() => run(sql), sql).toThrow(/authoriz|cannot VACUUM|one statement/)
  }
  for (const sql of [
    'WITH gone AS (SELECT 1) DELETE FROM products RETURNING *',
    'SELECT 1; DROP TABLE products',
    'CREATE TEMP TABLE scratch (a)',
    'PRAGMA user_version = 7',
    "INSERT INTO notes (notes) VALUES ('rebuild')",
  ]) {
    expect(() => read(sql), sql).toThrow(/readonly|one statement/)
  }
  expect(readFileSync(file).equals(before)).toBe(true)
  expect(readdirSync(folder)).toHaveLength(1)
  expect(read("SELECT body FROM notes WHERE notes MATCH 'tea'").rows).toEqual([['green tea']])
  expect(read('PRAGMA table_info(products)').rows).toHaveLength(2)
})

test('a write happens whole or not at all', () => {
  const { read, write } = shop()
  const count = () => read('SELECT count(*) FROM products').rows[0][0]
  const failing =
    "BEGIN; DELETE FROM products WHERE price > 30; COMMIT; INSERT INTO products VALUES ('茶', 1)"
  expect(() => write(failing)).toThrow(/UNIQUE[^]*Nothing was changed/)
  expect(() => write('BEGIN; DELETE FROM products; ROLLBACK')).toThrow('Nothing was changed')
  expect(count()).toBe(2)
  expect(write("BEGIN; INSERT INTO products VALUES ('a;b', 1); CREATE TABLE t (a); COMMIT;")).toBe(
    'Done. Rows changed: 1.',
  )
  expect(write(`${ENDLESS} INSERT INTO products SELECT i, i FROM n LIMIT 600 RETURNING name`)).toMatch(
    /Rows changed: 600[^]*more rows than these 500/,
  )
  expect(count()).toBe(603)
})

test('values come out exactly, and whatever is cut says so', () => {
  const { read } = shop()
  expect(
    read("SELECT 9007199254740993 a, -9223372036854775808 a, 7, x'00ff', x'', NULL, 9e999").rows,
  ).toEqual([
    [
      '9007199254740993',
      '-9223372036854775808',
      7,
      { hex: '00ff', bytes: 2 },
      { hex: '', bytes: 0 },
      null,
      'Infinity',
    ],
  ])
  expect(read('SELECT zeroblob(9000), hex(zeroblob(9000))').rows).toEqual([
    [
      { hexStart: '00'.repeat(256), bytes: 9000 },
      { textStart: '0'.repeat(4000), characters: 18_000 },
    ],
  ])
  expect(read(`${ENDLESS} SELECT i FROM n LIMIT 500`).cut).toBeUndefined()
  expect(read(`${ENDLESS} SELECT i FROM n`).cut).toContain('more rows than these 500')
  expect(read(`${ENDLESS} SELECT hex(zeroblob(1000)) FROM n`).cut).toContain('more rows than these 24')
})

// A process that lived on would still hold its lock.
test.for(['the call', 'the server'])('a runaway query ends with %s', async (what) => {
  const { file, isLocked } = shop()
  const { call, servers } = await start({ args: [file] })
  const stop = new AbortController()
  const sql = `${ENDLESS} SELECT count(*) FROM products CROSS JOIN n`
  const running = call('read_query', { sql }, { signal: stop.signal }).catch(() => {})
  await expect.poll(isLocked).toBe(true)
  if (what === 'the call') stop.abort()
  else await servers.close()
  await running
  await expect.poll(isLocked).toBe(false)
})

test('a write that is stopped is rolled back', async () => {
  const { file } = shop()
  const before = readFileSync(file)
  const { call } = await start({ args: [file] })
  const stop = new AbortController()
  const sql = `INSERT INTO products VALUES (zeroblob(9000000), 1); ${ENDLESS} SELECT count(*) FROM n`
  const running = call('write_query', { sql }, { signal: stop.signal }).catch(() => {})
  await expect.poll(() => statSync(file).size).toBeGreaterThan(before.length)
  stop.abort()
  await running
  await expect.poll(() => existsSync(`${file}-journal`)).toBe(false)
  expect(readFileSync(file).equals(before)).toBe(true)
})
