import type { Message } from './message'
import type { Problem } from './problem'

export const TRANSFER_LIMITS = {
  archiveEntries: 500_000,
  /** All that is read from one archive or one set of JSON files, once unpacked. */
  readGigabytes: 8,
  /** One chat, or one of its files. */
  itemMegabytes: 256,
  depth: 200,
  /** The network stack holds an upload in memory. */
  uploadMegabytes: 1024,
}

export const SHORTEST_PASSPHRASE = 8

export type SourceKind = 'chat' | 'backup' | 'chatgpt' | 'cherry'

export type LeftOutKind =
  | 'unreadable'
  | 'emptyChats'
  | 'cutChats'
  | 'files'
  | 'missingFiles'
  | 'toolSteps'
  | 'instructions'
  | 'citations'
  | 'contextBreaks'
  | 'otherContent'
  | 'unusableProviders'
  | 'keylessProviders'
  | 'unusableServers'
  | 'alreadyHere'
  | 'secrets'
  | 'bundles'
  | 'knowledge'
  | 'agents'
  | 'otherData'

export interface LeftOut {
  kind: LeftOutKind
  count: number
  /** The first few. */
  names: string[]
}

/** A provider or a server that an import would add. */
export interface Offer {
  name: string
  /** The exact command or address, and then whatever else it is given. */
  lines: string[]
  /** Variables and files of this computer that it would be sent. */
  sends: string[]
}

export type Change = 'added' | 'extended' | 'unchanged'

export interface TransferPreview {
  source: SourceKind
  /** The backup holds secrets, and no passphrase has opened them. */
  isLocked: boolean
  chats: Record<Change, number>
  messages: number
  /** Of the first few chats that would change. */
  titles: string[]
  assistants: string[]
  providers: Offer[]
  servers: Offer[]
  leftOut: LeftOut[]
}

export interface TransferProgress {
  step: 'reading' | 'comparing' | 'importing' | 'packing' | 'uploading' | 'downloading'
  /** From 0 to 1, where it is known. */
  share?: number
}

export interface StoredBackup {
  name: string
  size: number
}

export type BackupPlace = { kind: 'folder'; path: string } | { kind: 'webdav'; url: string; user: string }

/** The backup settings as the window sees them: no secret leaves the main process. */
export interface BackupView {
  place?: BackupPlace
  hasPassword: boolean
  hasPassphrase: boolean
  /** Zero is never. */
  everyHours: number
  keep: number
  lastAt?: number
  /** Why the last backup failed. */
  problem?: Problem
}

/** The branch on show, without secrets. */
export interface Transcript {
  title: string
  messages: Message[]
  /** In base64, by id. */
  blobs: Record<string, string>
}
