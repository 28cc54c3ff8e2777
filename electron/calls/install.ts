import type { Handlers } from '@shared/ipc/call'
import type { installCalls } from '@shared/ipc/install'

export function installHandlers(_ports: object): Handlers<typeof installCalls> {
  return {}
}
