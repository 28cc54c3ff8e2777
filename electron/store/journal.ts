import { forkKey } from '@shared/branches'
import type { Chat } from '@shared/chat'
import type { AssistantMessage, CallState, Message, ToolCall } from '@shared/message'
import { ProblemError, toProblem, type Problem } from '@shared/problem'
import type { Hub } from '../hub'
import type { Backlog } from './backlog'
import type { ChatStore } from './chats'
import type { Transcripts } from './transcripts'

const CHECKPOINT_INTERVAL = 500
const TITLE_LENGTH = 60

export type Journal = ReturnType<typeof createJournal>

const endings: Partial<Record<CallState['kind'], CallState>> = {
  pending: { kind: 'stopped', sent: false },
  running: { kind: 'unknown' },
}

/** What an answer becomes when its run ended without finishing it. Its calls are never run again. */
export function cutShort(answer: AssistantMessage, problem: Problem): AssistantMessage {
  const calls = answer.calls.map((call) => ({ ...call, state: endings[call.state.kind] ?? call.state }))
  return { ...answer, calls, status: { kind: 'failed', problem } }
}

const firstAttachmentName = ({ attachments }: Message) => attachments?.[0]?.uri?.split('/').at(-1) ?? ''

export function titleFrom(text: string): string {
  return Array.from(
    text
      .trim()
      .slice(0, TITLE_LENGTH * 4)
      .replace(/\s+/g, ' '),
  )
    .slice(0, TITLE_LENGTH)
    .join('')
}

/**
 * Writes messages to the store and then to the window, so that what is shown as finished is saved. If the disk
 * fails, nothing new begins, and what has happened already waits in the backlog.
 */
export function createJournal(store: ChatStore, hub: Hub, transcripts: Transcripts, backlog: Backlog) {
  const unsaved = new Map<string, AssistantMessage>()
  let timer: NodeJS.Timeout | undefined

  function save(message: Message) {
    unsaved.delete(message.id)
    backlog.write(message.id, () => store.saveMessage(message))
  }

  function checkpoint() {
    timer = undefined
    unsaved.forEach(save)
  }

  const chatOf = ({ chatId }: Message) => hub.state.chats.find(({ id }) => id === chatId)

  /** An answer that could not begin is still shown, with the reason. */
  function showRefused(answer: AssistantMessage, chat: Chat) {
    transcripts.add(answer)
    hub.emit({ type: 'chat', chat })
    save(answer)
    backlog.write(chat.id, () => {
      const latest = chatOf(answer)
      if (latest) store.saveChat(latest)
    })
  }

  return {
    /** The branch on show moves to the message, unless it is only shown `beside` that branch. */
    add(message: Message, { beside = false } = {}) {
      const before = chatOf(message)
      if (!before) throw new ProblemError({ code: 'chat-gone' })
      const title = before.title || titleFrom(message.text || firstAttachmentName(message))
      const leafId = beside ? before.leafId : message.id
      const chat = { ...before, title, leafId, updatedAt: message.createdAt }
      try {
        backlog.flush()
        store.addMessage(chat, message)
      } catch (error) {
        if (message.role === 'assistant' && message.status.kind === 'streaming')
          showRefused(cutShort(message, toProblem(error)), chat)
        throw error
      }
      transcripts.add(message)
      hub.emit({ type: 'chat', chat })
      const versions = store.versions(chat.id, message.parentId)
      if (versions.length > 1) hub.emit({ type: 'fork', chatId: chat.id, key: forkKey(message), versions })
    },
    update(message: AssistantMessage): AssistantMessage {
      save(message)
      hub.emit({ type: 'message', message })
      return message
    },
    append(before: AssistantMessage, field: 'text' | 'reasoning', text: string): AssistantMessage {
      const message = { ...before, [field]: before[field] + text }
      unsaved.set(message.id, message)
      timer ??= setTimeout(checkpoint, CHECKPOINT_INTERVAL).unref()
      hub.emit({ type: 'delta', chatId: message.chatId, id: message.id, field, text })
      return message
    },
    updateCall(before: AssistantMessage, call: ToolCall): AssistantMessage {
      const message = { ...before, calls: before.calls.map((other) => (other.id === call.id ? call : other)) }
      // Progress is worth showing, but not a write.
      if (call.state.kind !== 'running' || !call.state.progress) save(message)
      // No call is sent before it is on record.
      if (call.state.kind === 'running' && !call.state.progress && !call.runBy) backlog.flush()
      hub.emit({ type: 'call', chatId: message.chatId, messageId: message.id, call })
      return message
    },
  }
}
