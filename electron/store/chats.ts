import type { Chat } from '@shared/chat'
import { isUnfinished, type Message } from '@shared/message'
import { createAssistantStore } from './assistants'
import type { Database } from './database'

export type ChatStore = ReturnType<typeof createChatStore>

export function createChatStore(database: Database) {
  function saveChat(chat: Chat) {
    database.run(
      'INSERT INTO chats (id, body) VALUES (?, ?) ON CONFLICT DO UPDATE SET body = excluded.body',
      chat.id,
      JSON.stringify(chat),
    )
  }

  function saveMessage(message: Message) {
    database.run(
      `INSERT INTO messages (id, chat_id, parent_id, unfinished, body) VALUES (?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET unfinished = excluded.unfinished, body = excluded.body`,
      message.id,
      message.chatId,
      message.parentId,
      Number(isUnfinished(message)),
      JSON.stringify(message),
    )
  }

  return {
    assistants: createAssistantStore(database),
    saveChat,
    saveMessage,
    list: () => database.bodies<Chat>('SELECT body FROM chats').sort((a, b) => b.updatedAt - a.updatedAt),
    lastOpened: () =>
      database.rows<{ id: string }>('SELECT id FROM chats ORDER BY opened_at DESC LIMIT 1')[0]?.id,
    markOpened: (id: string) => database.run('UPDATE chats SET opened_at = ? WHERE id = ?', Date.now(), id),
    remove(id: string) {
      database.run('DELETE FROM chats WHERE id = ?', id)
      // Until a checkpoint, the deleted text would still be readable in the write-ahead log.
      database.run('PRAGMA wal_checkpoint(TRUNCATE)')
    },
    addMessage: (chat: Chat, message: Message) =>
      database.transaction(() => {
        saveChat(chat)
        saveMessage(message)
      }),
    /** The messages from the root down to `leafId`. */
    branch: (leafId: string | null) =>
      database
        .bodies<Message>(
          `WITH RECURSIVE branch (parent_id, body) AS (
             SELECT parent_id, body FROM messages WHERE id = ?
             UNION ALL
             SELECT messages.parent_id, messages.body FROM messages JOIN branch ON messages.id = branch.parent_id
           ) SELECT body FROM branch`,
          leafId,
        )
        .reverse(),
    /** The newest message at or under `messageId`, which is where its branch ends. */
    newestUnder: (chatId: string, messageId: string) =>
      database.rows<{ id: string }>(
        `WITH RECURSIVE under (number, id) AS (
           SELECT number, id FROM messages WHERE id = ? AND chat_id = ?
           UNION ALL
           SELECT messages.number, messages.id FROM messages JOIN under ON messages.parent_id = under.id
         ) SELECT id FROM under WHERE NOT EXISTS (SELECT 1 FROM messages WHERE parent_id = under.id)
         ORDER BY number DESC LIMIT 1`,
        messageId,
        chatId,
      )[0]?.id,
    unfinished: () => database.bodies<Message>('SELECT body FROM messages WHERE unfinished'),
  }
}
