import { comparisonOf } from './branches'
import { moveStretch } from './earlier'
import type { AssistantMessage, Message } from './message'
import type { AppEvent, AppState } from './state'

function upsert<Item>(items: Item[], item: Item, same: (other: Item) => boolean): Item[] {
  const index = items.findIndex(same)
  return index < 0 ? [...items, item] : items.with(index, item)
}

export function place(messages: Message[], message: Message): Message[] {
  const at = messages.findLastIndex(({ id }) => id === message.id)
  if (at >= 0) return messages.with(at, message)
  // A new message takes the place of all that followed its parent, except the columns beside either of them.
  const parent = messages.findLast(({ id }) => id === message.parentId)
  const comparison = comparisonOf(message) ?? comparisonOf(parent)
  const end = messages.findLastIndex(
    (other) => other === parent || (comparison && comparisonOf(other) === comparison),
  )
  return [...messages.slice(0, end + 1), message]
}

function editTranscript(state: AppState, chatId: string, edit: (messages: Message[]) => Message[]): AppState {
  const messages = state.transcripts[chatId]
  return messages ? { ...state, transcripts: { ...state.transcripts, [chatId]: edit(messages) } } : state
}

function editAnswer(
  state: AppState,
  chatId: string,
  id: string,
  edit: (answer: AssistantMessage) => AssistantMessage,
): AppState {
  return editTranscript(state, chatId, (messages) => {
    const index = messages.findLastIndex((message) => message.id === id)
    const answer = messages[index]
    return answer?.role === 'assistant' ? messages.with(index, edit(answer)) : messages
  })
}

function dropIdleTranscripts(state: AppState): AppState {
  const inUse = <Value>(byChat: Record<string, Value>) =>
    Object.fromEntries(Object.entries(byChat).filter(([id]) => id === state.openChatId || state.runs[id]))
  return { ...state, transcripts: inUse(state.transcripts), earlier: inUse(state.earlier) }
}

const withEarlier = (state: AppState, chatId: string, earlier: AppState['earlier'][string]): AppState => ({
  ...state,
  earlier: { ...state.earlier, [chatId]: earlier },
})

/** Both processes run this over the same events, so the window's state is the main process's. */
export function reduce(state: AppState, event: AppEvent): AppState {
  switch (event.type) {
    case 'set':
      return { ...state, ...event.patch }
    case 'server':
      return {
        ...state,
        servers: upsert(state.servers, event.server, ({ name }) => name === event.server.name),
      }
    case 'server-removed':
      return { ...state, servers: state.servers.filter(({ name }) => name !== event.name) }
    case 'chat': {
      const chats = upsert(state.chats, event.chat, ({ id }) => id === event.chat.id)
      return { ...state, chats: chats.sort((a, b) => b.updatedAt - a.updatedAt) }
    }
    case 'chat-removed':
      return { ...state, chats: state.chats.filter(({ id }) => id !== event.chatId) }
    case 'chat-opened': {
      const { chatId, messages, earlier, forks } = event
      const opened = dropIdleTranscripts({ ...state, openChatId: chatId, forks })
      if (!messages) return opened
      return withEarlier(
        { ...opened, transcripts: { ...opened.transcripts, [chatId]: messages } },
        chatId,
        earlier,
      )
    }
    case 'branch':
      return editTranscript(withEarlier(state, event.chatId, event.earlier), event.chatId, (messages) => [
        ...messages.slice(0, event.kept),
        ...event.messages,
      ])
    case 'stretch': {
      const earlier = state.earlier[event.chatId]
      if (typeof earlier !== 'object') return state
      return withEarlier(state, event.chatId, moveStretch(earlier, event.from, event.rows))
    }
    case 'fork':
      return event.chatId === state.openChatId
        ? { ...state, forks: { ...state.forks, [event.key]: event.versions } }
        : state
    case 'message':
      return editTranscript(state, event.message.chatId, (messages) => place(messages, event.message))
    case 'delta':
      return editAnswer(state, event.chatId, event.id, (answer) => ({
        ...answer,
        [event.field]: answer[event.field] + event.text,
      }))
    case 'call':
      return editAnswer(state, event.chatId, event.messageId, (answer) => ({
        ...answer,
        calls: upsert(answer.calls, event.call, ({ id }) => id === event.call.id),
      }))
    case 'run': {
      if (event.run) return { ...state, runs: { ...state.runs, [event.chatId]: event.run } }
      const { [event.chatId]: _ended, ...runs } = state.runs
      return dropIdleTranscripts({ ...state, runs })
    }
    case 'request':
      return {
        ...state,
        requests: upsert(state.requests, event.request, ({ id }) => id === event.request.id),
      }
    case 'draft-delta':
      return {
        ...state,
        requests: state.requests.map((request) =>
          request.id === event.id && request.kind === 'sampling' && request.draft
            ? { ...request, draft: { ...request.draft, text: request.draft.text + event.text } }
            : request,
        ),
      }
    case 'request-closed':
      return { ...state, requests: state.requests.filter(({ id }) => id !== event.id) }
    case 'command':
      return state
    case 'records-changed':
      return { ...state, recordsVersion: state.recordsVersion + 1 }
  }
}
