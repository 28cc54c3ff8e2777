import type { Handlers } from '@shared/ipc/call'
import type { signInCalls } from '@shared/ipc/sign-in'

export function signInHandlers(_ports: object): Handlers<typeof signInCalls> {
  return {}
}
