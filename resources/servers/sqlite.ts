import { existsSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import type { Job } from './sqlite/job'
import { runInProcess } from './sqlite/run-in-process'
import { paging, partOf, say } from './support/results'

const { values, positionals } = parseArgs({
  options: { 'read-only': { type: 'boolean' } },
  allowPositionals: true,
})
if (!positionals[0]) throw new Error('No database is chosen. Choose one under Servers > Browse > Built in.')
const file = resolve(positionals[0])
const isWritable = !values['read-only']

/** A write that was cut short leaves a journal, and only a connection that may write can roll it back. */
async function rollBack() {
  if (!isWritable || !existsSync(`${file}-journal`)) return
  // If another program is in mid-write, the journal is its own, and SQLite leaves it alone.
  await runInProcess({ kind: 'recover', file, sql: '' }).catch(() => {})
}

async function run(kind: Job['kind'], sql: string, signal: AbortSignal): Promise<string> {
  if (!existsSync(file)) throw new Error(`The database ${file} is not there.`)
  await rollBack()
  return runInProcess({ kind, file, sql }, signal).finally(rollBack)
}

const sql = z.string().min(1).max(1_000_000)
const reads = { readOnlyHint: true, openWorldHint: false }

serveStdio(() => {
  const server = new McpServer(
    { name: 'parley-sqlite', title: 'Parley SQLite', version: '1.0.0' },
    {
      instructions: `The user's SQLite database ${basename(file)}. Call list_tables before the first query.`,
    },
  )
  server.registerTool(
    'list_tables',
    {
      description: "Lists the tables and views of the user's database, with their columns. 列出表和字段。",
      inputSchema: z.object(paging),
      annotations: reads,
    },
    async (input, { mcpReq }) => say(partOf(await run('schema', '', mcpReq.signal), input)),
  )
  server.registerTool(
    'read_query',
    {
      description: "Runs one SELECT on the user's SQLite database. It cannot change anything. 只读查询。",
      inputSchema: z.object({ sql }),
      annotations: reads,
    },
    async (input, { mcpReq }) => say(await run('read', input.sql, mcpReq.signal)),
  )
  if (!isWritable) return server
  server.registerTool(
    'write_query',
    {
      description:
        'Changes the database with INSERT, UPDATE, DELETE, CREATE, ALTER or DROP. Several statements take effect together or not at all. 修改数据库。',
      inputSchema: z.object({ sql }),
      annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
    },
    async (input, { mcpReq }) => say(await run('write', input.sql, mcpReq.signal)),
  )
  return server
})
