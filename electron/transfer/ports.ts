import type { Masker } from '../config/mask'
import type { McpFile } from '../config/mcp-file'
import type { Secrets } from '../config/secrets'
import type { SettingsFile } from '../config/settings-file'
import type { Hub } from '../hub'
import type { Blobs } from '../store/blobs'
import type { Database } from '../store/database'
import type { Trash } from '../store/trash'

export interface TransferPorts {
  home: string
  version: string
  database: Database
  databasePath: string
  hub: Hub
  settings: SettingsFile
  secrets: Secrets
  masker: Masker
  mcpFile: McpFile
  blobs: Blobs
  trash: Pick<Trash, 'spare'>
  fetch: typeof fetch
  /** Reads chats and assistants from the database again. */
  reloadChats(): void
  closing: AbortSignal
}
