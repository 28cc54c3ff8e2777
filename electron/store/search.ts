import type { DatabaseSync } from 'node:sqlite'
import { MOST_HITS, patternOf, termsOf, type Hit } from '@shared/search'

const BEFORE = 24
const AFTER = 160
const MOST_RUNS = 500
const COMMON = 50_000

export interface Query {
  text: string
  chatId?: string
}

/** The index holds runs of three characters, so `天气` and `AI` are not in it as they are. */
const isIndexed = (term: string) => Array.from(term).length >= 3

const quoted = (term: string) => `"${term.replaceAll('"', '""')}"`

/**
 * The runs in the index that start with a short term. Gives nothing for a term so common that reading the newest
 * messages finds enough of it sooner.
 */
function runsStartingWith(connection: DatabaseSync, term: string): string[] | undefined {
  connection.exec("CREATE VIRTUAL TABLE IF NOT EXISTS temp.runs USING fts5vocab (main, message_index, 'row')")
  const rows = connection.prepare(
    'SELECT term, doc FROM runs WHERE term >= ?1 AND term < ?1 || char(0x10ffff)',
  )
  const runs: string[] = []
  let messages = 0
  for (const { term: run, doc } of rows.iterate(term.toLowerCase())) {
    messages += doc as number
    if (runs.push(run as string) > MOST_RUNS || messages > COMMON) return undefined
  }
  return runs
}

function excerptOf(text: string, terms: string[]): string {
  const start = Math.max(0, text.search(patternOf(terms)) - BEFORE)
  const line = text.slice(start, start + BEFORE + AFTER).replace(/^\p{Cs}|\p{Cs}$/gu, '')
  return (start ? '…' : '') + line.replace(/\s+/g, ' ').trimEnd()
}

/** The newest messages that hold every term, on any branch. */
export function search(connection: DatabaseSync, { text, chatId }: Query): Hit[] {
  const terms = termsOf(text.replaceAll('\0', ' ').toWellFormed())
  if (!terms.length) return []
  // Within one chat, reading its messages is quicker than looking up a short term.
  const lookups = terms.map((term) =>
    isIndexed(term) ? [term] : chatId ? undefined : runsStartingWith(connection, term),
  )
  if (lookups.some((runs) => runs?.length === 0)) return []
  const phrases = lookups.flatMap((runs) => (runs ? `(${runs.map(quoted).join(' OR ')})` : []))
  const conditions = [
    ...(phrases.length ? [['message_index MATCH ?', phrases.join(' AND ')]] : []),
    ...terms
      .filter((_, at) => !lookups[at])
      .map((term) => ["message_index.text LIKE ? ESCAPE '\\'", `%${term.replace(/[\\%_]/g, '\\$&')}%`]),
    ...(chatId ? [['messages.chat_id = ?', chatId]] : []),
  ] as [sql: string, value: string][]

  // Within one chat, its few messages lead. Otherwise the index does, newest first, and stops at the limit.
  const [tables, order] =
    chatId && !phrases.length
      ? ['messages CROSS JOIN message_index', 'messages.number']
      : ['message_index CROSS JOIN messages', 'message_index.rowid']
  const rows = connection
    .prepare(
      `SELECT messages.chat_id AS chatId, messages.id AS messageId, messages.body ->> '$.role' AS role,
         messages.body ->> '$.createdAt' AS createdAt, message_index.text AS excerpt
       FROM ${tables} ON messages.number = message_index.rowid CROSS JOIN chats ON chats.id = messages.chat_id
       WHERE ${conditions.map(([sql]) => sql).join(' AND ')} AND chats.body ->> '$.deletedAt' IS NULL
       ORDER BY ${order} DESC LIMIT ${MOST_HITS}`,
    )
    .all(...conditions.map(([, value]) => value)) as unknown as Hit[]
  return rows.map((hit) => ({ ...hit, excerpt: excerptOf(hit.excerpt, terms) }))
}
