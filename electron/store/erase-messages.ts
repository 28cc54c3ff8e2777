import { setImmediate } from 'node:timers/promises'
import type { Database } from './database'

/** Wiping a message from the search index takes milliseconds, so past this many it is quicker to rewrite the index. */
const MOST_WIPED = 200
const WIPED_AT_ONCE = 4
const DROPPED_AT_ONCE = 100
const PAGES_AT_ONCE = 100

/** Leaves no word of a chat's messages in the file. It works in short steps, so that no stream is held up. */
export async function eraseMessages(database: Database, chatId: string) {
  const count = (sql: string, ...values: string[]) => database.rows<{ n: number }>(sql, ...values)[0]?.n ?? 0
  const left = () => count('SELECT count(*) AS n FROM messages WHERE chat_id = ?', chatId)
  const tellIndex = (command: string, value: number) =>
    database.run('INSERT INTO message_index (message_index, rank) VALUES (?, ?)', command, BigInt(value))
  const remove = (limit: number) =>
    database.run(
      'DELETE FROM messages WHERE number IN (SELECT number FROM messages WHERE chat_id = ? LIMIT ?)',
      chatId,
      limit,
    )

  /** False once the index had nothing more to merge. */
  function merge(pages: number): boolean {
    const before = count('SELECT total_changes() AS n')
    tellIndex('merge', pages)
    return count('SELECT total_changes() AS n') - before > 1
  }

  // The note is saved, as a crash may come between dropping the messages and rewriting the index.
  if (left() > MOST_WIPED) database.run('UPDATE chats SET rewrites_index = 1 WHERE id = ?', chatId)
  const rewrites = count('SELECT rewrites_index AS n FROM chats WHERE id = ?', chatId)

  for (; left(); await setImmediate()) {
    if (!rewrites) remove(WIPED_AT_ONCE)
    else
      database.transaction(() => {
        tellIndex('secure-delete', 0)
        remove(DROPPED_AT_ONCE)
        tellIndex('secure-delete', 1)
      })
  }
  if (!rewrites) return
  // A negative number starts a merge of the whole index, and a positive one carries it on.
  for (let pages = -PAGES_AT_ONCE; merge(pages); pages = PAGES_AT_ONCE) await setImmediate()
}
