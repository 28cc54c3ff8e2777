import type { McpFile } from '../config/mcp-file'
import type { SettingsFile } from '../config/settings-file'
import type { SecretUsers } from '../config/unused-secrets'
import type { Hub } from '../hub'
import type { Servers } from '../mcp/servers'

export interface InstallPorts extends SecretUsers {
  hub: Hub
  mcpFile: McpFile
  settings: SettingsFile
  servers: Pick<Servers, 'get'>
  fetch: typeof fetch
  closing: AbortSignal
  log(error: unknown): void
}
