import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { npx, pythonOf } from './interop'

export const official = (name, ...args) => npx(`@modelcontextprotocol/server-${name}@2026.8.31`, ...args)

export const uvx = (...args) => ({ command: 'uvx', args })

/** What Parley advises for a server that was written for version 1 of the SDK and does not say so. */
export const withOlderSdk = (entry) => ({ ...entry, args: ['--with', 'mcp<2', ...entry.args] })

const seed = `
import sqlite3, sys
with sqlite3.connect(sys.argv[1]) as db:
    db.execute("CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, price REAL)")
    db.executemany("INSERT INTO products VALUES (?, ?, ?)", [(n, f"商品{n}", n * 9.5) for n in range(1, 21)])`

/** mcp-server-sqlite as its README gives it, on a new table of 20 products. */
export function sqliteServer(folder) {
  const database = join(folder, 'shop.db')
  execFileSync(pythonOf('python-1'), ['-c', seed, database])
  return uvx('mcp-server-sqlite@2025.4.25', '--db-path', database)
}
