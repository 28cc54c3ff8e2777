import { openBackgroundWriter } from './background-writer'
import type { Database } from './database'

/** Wiping a message from the search index takes milliseconds, so past this many it is quicker to rewrite the index. */
const MOST_WIPED = 200
const WIPED_AT_ONCE = 4
const DROPPED_AT_ONCE = 100
const PAGES_AT_ONCE = 100

const tellIndex = (database: Database, command: string, value: number) =>
  database.run('INSERT INTO message_index (message_index, rank) VALUES (?, ?)', command, BigInt(value))

/** Leaves no word of a chat's messages in the file. It works on another thread, in steps that others can write between. */
export async function eraseMessages(database: Database, chatId: string) {
  const count = (sql: string) => database.rows<{ n: number }>(sql, chatId)[0]?.n ?? 0
  const left = () => count('SELECT count(*) AS n FROM messages WHERE chat_id = ?')

  // The note is saved, as a crash may come between dropping the messages and rewriting the index.
  if (left() > MOST_WIPED) database.run('UPDATE chats SET rewrites_index = 1 WHERE id = ?', chatId)
  const rewrites = count('SELECT rewrites_index AS n FROM chats WHERE id = ?')

  function removeSome(step: Database) {
    if (rewrites) tellIndex(step, 'secure-delete', 0)
    step.run(
      'DELETE FROM messages WHERE number IN (SELECT number FROM messages WHERE chat_id = ? LIMIT ?)',
      chatId,
      rewrites ? DROPPED_AT_ONCE : WIPED_AT_ONCE,
    )
    if (rewrites) tellIndex(step, 'secure-delete', 1)
  }

  const [{ file = '' } = {}] = database.rows<{ file?: string }>('PRAGMA database_list')
  const writer = openBackgroundWriter(database, file)
  /** False once the index had nothing more to merge. */
  const merge = async (pages: number) =>
    (await writer.transaction((step) => tellIndex(step, 'merge', pages))) > 1
  try {
    while (left()) await writer.transaction(removeSome)
    if (!rewrites) return
    // A negative number starts a merge of the whole index, and a positive one carries it on.
    for (let pages = -PAGES_AT_ONCE; await merge(pages);) pages = PAGES_AT_ONCE
  } finally {
    await writer.close()
  }
}
