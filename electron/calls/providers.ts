import type { Handlers } from '@shared/ipc/call'
import type { providerCalls } from '@shared/ipc/providers'

export function providerHandlers(_ports: object): Handlers<typeof providerCalls> {
  return {}
}
