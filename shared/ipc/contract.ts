import type { z } from 'zod'
import type { Problem } from '../problem'
import { aboutCalls } from './about'
import { appCalls } from './app'
import { approvalCalls } from './approvals'
import { attachmentCalls } from './attachments'
import { builtInCalls } from './built-in'
import type { OutputOf } from './call'
import { chatCalls } from './chat'
import { inspectorCalls } from './inspector'
import { installCalls } from './install'
import { mcpAppCalls } from './mcp-apps'
import { mediaCalls } from './media'
import { protocolCalls } from './protocol'
import { providerCalls } from './providers'
import { recoveryCalls, type startCalls } from './recovery'
import { searchCalls } from './search'
import { serverCalls } from './servers'
import { signInCalls } from './sign-in'
import { toolCalls } from './tools'
import { transferCalls } from './transfer'

export const contract = {
  ...aboutCalls,
  ...appCalls,
  ...approvalCalls,
  ...attachmentCalls,
  ...builtInCalls,
  ...chatCalls,
  ...inspectorCalls,
  ...installCalls,
  ...mcpAppCalls,
  ...mediaCalls,
  ...protocolCalls,
  ...providerCalls,
  ...recoveryCalls,
  ...searchCalls,
  ...serverCalls,
  ...signInCalls,
  ...toolCalls,
  ...transferCalls,
}

type Calls = typeof contract & typeof startCalls

export type CallName = keyof Calls
export type Input<Name extends CallName> = z.input<Calls[Name]['input']>
export type Output<Name extends CallName> = OutputOf<Calls[Name]>

export type Answer<Value> = { ok: true; value: Value } | { ok: false; problem: Problem }

/** All that the preload script gives the page. */
export interface Bridge {
  invoke<Name extends CallName>(name: Name, input: Input<Name>): Promise<Answer<Output<Name>>>
  /** An array of `Update` as JSON text, which crosses the context bridge many times faster than objects do. */
  subscribe(listener: (updates: string) => void): void
}
