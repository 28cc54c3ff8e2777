import type { Assistant } from './assistant'
import type { Forks } from './branches'
import type { Chat } from './chat'
import type { CommandName } from './commands'
import type { McpConfig } from './config'
import type { Earlier, Row } from './earlier'
import type { Message, RunState, ToolCall } from './message'
import type { PendingRequest } from './request'
import type { ServerView } from './server'
import type { SettingsView } from './settings'
import type { StorageState } from './storage'

export interface AppState {
  settings: SettingsView
  config: McpConfig
  servers: ServerView[]
  /** Newest first, without those that are deleted. */
  chats: Chat[]
  assistants: Assistant[]
  /** The model writes a title for each new chat. */
  writesTitles: boolean
  openChatId: string
  /** Those of the open chat. */
  forks: Forks
  /** The branch on show with the answers beside it, for the open chat and those that are running. */
  transcripts: Record<string, Message[]>
  /** Set for each transcript that is only the last turns of a long branch. */
  earlier: Record<string, Earlier | 'unread' | undefined>
  runs: Record<string, RunState>
  /** Oldest first. */
  requests: PendingRequest[]
  /** Goes up when rules, policies or the audit change, so that a page that shows them reads them again. */
  recordsVersion: number
  storage: StorageState
  /** Paths of the bundles that the system has asked Parley to open, and that are not yet offered. */
  openedBundles?: string[]
}

export type Delta =
  | { type: 'delta'; chatId: string; id: string; field: 'text' | 'reasoning'; text: string }
  | { type: 'draft-delta'; id: string; field: 'text'; text: string }

export type AppEvent =
  | Delta
  | { type: 'set'; patch: Partial<AppState> }
  | { type: 'server'; server: ServerView }
  | { type: 'server-removed'; name: string }
  | { type: 'chat'; chat: Chat }
  | { type: 'chat-removed'; chatId: string }
  | { type: 'chat-opened'; chatId: string; messages?: Message[]; earlier?: Earlier | 'unread'; forks: Forks }
  /** The transcript keeps this many of its messages, and goes on with these. */
  | { type: 'branch'; chatId: string; kept: number; messages: Message[]; earlier?: Earlier }
  | { type: 'stretch'; chatId: string; from: number; rows: Row[] }
  | { type: 'fork'; chatId: string; key: string; versions: string[][] }
  | { type: 'message'; message: Message }
  | { type: 'call'; chatId: string; messageId: string; call: ToolCall }
  | { type: 'run'; chatId: string; run: RunState | null }
  | { type: 'request'; request: PendingRequest }
  | { type: 'request-closed'; id: string }
  | { type: 'records-changed' }
  /** From a menu. It changes no state. */
  | { type: 'command'; command: CommandName }

/** A snapshot stands for everything up to its number. Each event has the next number. */
export type Update = { number: number } & ({ snapshot: AppState } | { event: AppEvent })
