import { z } from 'zod'
import type { CallOutcome } from '../message'
import { call } from './call'

export const toolCalls = {
  /** Runs a tool by hand. Pressing Run is the consent. */
  'tools.run': call(
    z.object({ callId: z.uuid(), server: z.string(), tool: z.string(), arguments: z.string() }),
  ).returns<CallOutcome>(),
  'tools.stop': call(z.uuid()).returns(),
}
