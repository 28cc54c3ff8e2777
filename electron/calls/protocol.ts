import type { Handlers } from '@shared/ipc/call'
import type { protocolCalls } from '@shared/ipc/protocol'

export function protocolHandlers(_ports: object): Handlers<typeof protocolCalls> {
  return {}
}
