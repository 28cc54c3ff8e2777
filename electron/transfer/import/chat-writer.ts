import type { Chat } from '@shared/chat'
import type { Message } from '@shared/message'
import { openBackgroundWriter } from '../../store/background-writer'
import { createChatStore } from '../../store/chats'
import type { TransferPorts } from '../ports'

/** Characters. Large batches are twice as quick, but an answer that is being saved would have to wait for one. */
const BATCH_LENGTH = { duringAnswer: 50_000, otherwise: 500_000 }
const ROW_LENGTH = 250

/** It is written whole or not at all. */
interface Piece {
  chatId: string
  /** The row of a chat that is not stored yet. */
  newChat?: Chat
  messages: Message[]
  /** Runs on this thread once the piece is stored, and so sees what the person has changed meanwhile. */
  onStored?(): void
}

const idsOf = ({ chatId, messages }: Piece) => [chatId, ...messages.map(({ id }) => id)]

export type ChatWriter = ReturnType<typeof openChatWriter>

/** Nearly all the cost of storing a message is its search index, so an import leaves that to another thread. */
export function openChatWriter({ database, databasePath, hub, closing }: TransferPorts) {
  const background = openBackgroundWriter(database, databasePath)
  let waiting: Piece[] = []
  let [waitingIds, idsUnderWay] = [new Set<string>(), new Set<string>()]
  let length = 0
  let writing = Promise.resolve()

  async function write(pieces: Piece[]) {
    await background.transaction((noting) => {
      const store = createChatStore(noting)
      for (const { newChat } of pieces) if (newChat) store.saveChat(newChat)
      store.saveMessages(pieces.flatMap(({ messages }) => messages))
    })
    closing.throwIfAborted()
    if (pieces.some((piece) => 'onStored' in piece))
      database.transaction(() => pieces.forEach((piece) => piece.onStored?.()))
    idsUnderWay.clear()
  }

  async function send() {
    await writing
    writing = write(waiting)
    idsUnderWay = waitingIds
    waitingIds = new Set()
    waiting = []
    length = 0
    // The next to wait for it gets the failure.
    writing.catch(() => {})
  }

  async function settle() {
    await send()
    await writing
  }

  return {
    settle,
    async add(piece: Piece) {
      waiting.push(piece)
      for (const id of idsOf(piece)) waitingIds.add(id)
      length += piece.messages.reduce((sum, { text }) => sum + text.length + ROW_LENGTH, ROW_LENGTH)
      const isAnswering = Object.keys(hub.state.runs).length > 0
      if (length >= BATCH_LENGTH[isAnswering ? 'duringAnswer' : 'otherwise']) await send()
    },
    /** Whether the database has yet to show something of this chat, or under the id of one of these messages. */
    isBehindOn: (piece: Piece) => idsOf(piece).some((id) => waitingIds.has(id) || idsUnderWay.has(id)),
    /** Also after a cancel it stores what it was given, whose files are already in place. */
    close: () => settle().finally(background.close),
  }
}
