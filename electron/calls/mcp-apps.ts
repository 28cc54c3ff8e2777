import type { Handlers } from '@shared/ipc/call'
import type { mcpAppCalls } from '@shared/ipc/mcp-apps'

export function mcpAppHandlers(_ports: object): Handlers<typeof mcpAppCalls> {
  return {}
}
