import type { Handlers } from '@shared/ipc/call'
import type { transferCalls } from '@shared/ipc/transfer'

export function transferHandlers(_ports: object): Handlers<typeof transferCalls> {
  return {}
}
