import type { Handlers } from '@shared/ipc/call'
import type { builtInCalls } from '@shared/ipc/built-in'

export function builtInHandlers(_ports: object): Handlers<typeof builtInCalls> {
  return {}
}
