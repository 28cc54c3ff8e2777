import type { Handlers } from '@shared/ipc/call'
import type { inspectorCalls } from '@shared/ipc/inspector'

export function inspectorHandlers(_ports: object): Handlers<typeof inspectorCalls> {
  return {}
}
