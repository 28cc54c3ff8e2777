import type { McpFile } from '../config/mcp-file'
import type { SettingsFile } from '../config/settings-file'
import type { SecretUsers } from '../config/unused-secrets'
import type { Hub } from '../hub'
import type { Servers } from '../mcp/servers'

export type UserFolder = 'home' | 'desktop' | 'documents' | 'downloads'

export interface Folders {
  /** The data folder. */
  home: string
  /** As the system has it, since Windows often moves these into OneDrive or to another drive. */
  userFolder(name: UserFolder): string
}

export interface InstallPorts extends SecretUsers, Folders {
  hub: Hub
  mcpFile: McpFile
  settings: SettingsFile
  servers: Pick<Servers, 'get'>
  fetch: typeof fetch
  closing: AbortSignal
  log(error: unknown): void
}
