import type { DatabaseSync } from 'node:sqlite'
import { MOST_HITS, patternOf, termsOf, type Hit } from '@shared/search'

const BEFORE = 24
const AFTER = 160

export interface Query {
  text: string
  chatId?: string
}

/** The index holds runs of three characters, so it cannot find `天气` or `AI`. */
const isIndexed = (term: string) => Array.from(term).length >= 3

function excerptOf(text: string, terms: string[]): string {
  const start = Math.max(0, text.search(patternOf(terms)) - BEFORE)
  const line = text.slice(start, start + BEFORE + AFTER).replace(/^\p{Cs}|\p{Cs}$/gu, '')
  return (start ? '…' : '') + line.replace(/\s+/g, ' ')
}

/** The newest messages that hold every term, on any branch. */
export function search(connection: DatabaseSync, { text, chatId }: Query): Hit[] {
  const terms = termsOf(text.replaceAll('\0', ' ').toWellFormed())
  if (!terms.length) return []
  const phrases = terms.filter(isIndexed).map((term) => `"${term.replaceAll('"', '""')}"`)
  const conditions = [
    ...(phrases.length ? [['message_index MATCH ?', phrases.join(' AND ')]] : []),
    ...terms
      .filter((term) => !isIndexed(term))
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
