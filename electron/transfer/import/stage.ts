import { DatabaseSync } from 'node:sqlite'
import type { z } from 'zod'
import type { Assistant } from '@shared/assistant'
import type { Chat } from '@shared/chat'
import type { Message } from '@shared/message'
import type { Provider } from '@shared/provider'
import type { ServerEntry } from '@shared/server-entry'
import type { Preferences } from '@shared/settings'
import type { LeftOut, LeftOutKind } from '@shared/transfer'
import type { Input } from './archive'

const NAMES_SHOWN = 20

/** A parent comes before its children. */
export interface ChatTree {
  chat: Chat
  messages: Message[]
}

export interface Setup {
  assistants: Assistant[]
  providers: Map<string, Provider>
  servers: Map<string, ServerEntry>
  /** The values behind `${secret:id}` in the two above. */
  secrets: Map<string, string>
  /** The providers and servers that come without their secrets. */
  withheld: string[]
  /** The servers that cannot come, since their bundles' files do not. */
  bundles: string[]
  preferences: Preferences
}

function createTally() {
  const kinds = new Map<LeftOutKind, LeftOut>()
  return {
    add(kind: LeftOutKind, name?: string) {
      const item = kinds.get(kind) ?? { kind, count: 0, names: [] }
      const short = name?.slice(0, 100)
      item.count++
      if (short && item.names.length < NAMES_SHOWN && !item.names.includes(short)) item.names.push(short)
      kinds.set(kind, item)
    },
    list: () => [...kinds.values()],
  }
}

export type Stage = ReturnType<typeof createStage>

/** Holds all that a file brings, checked and converted, before any of it touches the person's data. */
export function createStage(cleanUp: AsyncDisposableStack) {
  // With no name SQLite spills to a private file, which goes when it is closed, also by a crash.
  const database = cleanUp.adopt(new DatabaseSync(''), (opened) => opened.close())
  database.exec('CREATE TABLE items (shelf, key, body); CREATE INDEX by_key ON items (shelf, key); BEGIN')
  const insert = database.prepare('INSERT INTO items VALUES (?, ?, ?)')
  const select = database.prepare('SELECT body FROM items WHERE shelf = ? AND key = ? ORDER BY rowid')

  const put = (shelf: string, key: string, value: unknown) =>
    void insert.run(shelf, key, JSON.stringify(value))
  const get = (shelf: string, key: string) =>
    select.all(shelf, key).map(({ body }): unknown => JSON.parse(body as string))
  const leftOut = createTally()
  const chatIds = new Set<string>()
  const setup: Setup = {
    assistants: [],
    providers: new Map(),
    servers: new Map(),
    secrets: new Map(),
    withheld: [],
    bundles: [],
    preferences: {},
  }

  return {
    put,
    get,
    leftOut,
    setup,
    chatIds,
    /** By the blob id that the file's messages use. */
    files: new Map<string, Input>(),
    addChat(tree: ChatTree) {
      if (!tree.messages.length) return leftOut.add('emptyChats', tree.chat.title)
      chatIds.add(tree.chat.id)
      put('chats', tree.chat.id, tree)
    },
    /** More than one where a file holds a chat twice. */
    versionsOf: (chatId: string) => get('chats', chatId) as ChatTree[],
    /** The values that fit `schema`. Each other one is listed as left out, and stops nothing. */
    readEach<Schema extends z.ZodType>(schema: Schema, values: unknown[]): z.output<Schema>[] {
      return values.flatMap((value) => {
        const { success, data, error } = schema.safeParse(value)
        if (success) return [data]
        const { chat = value } = Object(value) as { chat?: unknown }
        const { title, name, id } = Object(chat) as Record<string, unknown>
        const label = [title, name, id].find((text) => typeof text === 'string')
        leftOut.add('unreadable', [label, error.issues[0]?.path.join('.')].filter(Boolean).join(': '))
        return []
      })
    },
  }
}
