import type { Chat } from '@shared/chat'
import { isUnfinished, type Message } from '@shared/message'
import { createAssistantStore } from './assistants'
import { createBranchReader } from './branches'
import type { Database } from './database'
import { eraseMessages } from './erase-messages'
import { createHabits } from './habits'

export type ChatStore = ReturnType<typeof createChatStore>

export function createChatStore(database: Database) {
  function saveChat(chat: Chat) {
    database.run(
      'INSERT INTO chats (id, body) VALUES (?, ?) ON CONFLICT DO UPDATE SET body = excluded.body',
      chat.id,
      JSON.stringify(chat),
    )
  }

  /** In one statement, since the search index is written out after each. */
  function saveMessages(messages: Message[]) {
    if (!messages.length) return
    database.run(
      `INSERT INTO messages (id, chat_id, parent_id, unfinished, body) VALUES ${messages.map(() => '(?, ?, ?, ?, ?)').join()}
       ON CONFLICT DO UPDATE SET unfinished = excluded.unfinished, body = excluded.body`,
      ...messages.flatMap((message) => [
        message.id,
        message.chatId,
        message.parentId,
        Number(isUnfinished(message)),
        JSON.stringify(message),
      ]),
    )
  }

  const saveMessage = (message: Message) => saveMessages([message])

  const list = () => database.bodies<Chat>('SELECT body FROM chats').sort((a, b) => b.updatedAt - a.updatedAt)

  return {
    ...createBranchReader(database),
    assistants: createAssistantStore(database),
    habits: createHabits(database),
    saveChat,
    saveMessage,
    saveMessages,
    list,
    get: (id: string) => database.bodies<Chat>('SELECT body FROM chats WHERE id = ?', id)[0],
    /** Saves each chat that `change` gives another value for, deleted ones included. */
    rewrite: (change: (chat: Chat) => Chat) =>
      database.transaction(() => {
        for (const chat of list()) {
          const changed = change(chat)
          if (changed !== chat) saveChat(changed)
        }
      }),
    deleted: () =>
      database.rows<{ id: string }>("SELECT id FROM chats WHERE body ->> '$.deletedAt'").map(({ id }) => id),
    lastOpened: () =>
      database.rows<{ id: string }>(
        "SELECT id FROM chats WHERE body ->> '$.deletedAt' IS NULL ORDER BY opened_at DESC LIMIT 1",
      )[0]?.id,
    markOpened: (id: string) => database.run('UPDATE chats SET opened_at = ? WHERE id = ?', Date.now(), id),
    eraseMessages: (chatId: string) => eraseMessages(database, chatId),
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
    unfinished: () => database.bodies<Message>('SELECT body FROM messages WHERE unfinished'),
  }
}
