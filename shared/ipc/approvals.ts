import { z } from 'zod'
import { auditKinds, auditOutcomes, type AuditRecord } from '../audit'
import { decisionSchema } from '../decision'
import type { GrantView, ServerPolicyView } from '../permission'
import { call } from './call'

const count = z.number().int().positive()

const samplingPolicy = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('ask') }),
  z.object({ kind: z.literal('deny') }),
  z.object({ kind: z.literal('allow'), budget: z.object({ requests: count, tokens: count }) }),
])

const auditFilter = z.object({
  kind: z.enum(auditKinds).optional(),
  outcome: z.enum(auditOutcomes).optional(),
  server: z.string().optional(),
  text: z.string().optional(),
})

export type AuditFilter = z.infer<typeof auditFilter>

export const approvalCalls = {
  'requests.decide': call(z.object({ id: z.string(), decision: decisionSchema })).returns(),
  'permissions.list': call(z.void()).returns<{ grants: GrantView[]; policies: ServerPolicyView[] }>(),
  'permissions.revoke': call(z.string()).returns(),
  'permissions.setSampling': call(z.object({ server: z.string(), policy: samplingPolicy })).returns(),
  'permissions.setMuted': call(z.object({ server: z.string(), muted: z.boolean() })).returns(),
  'audit.list': call(z.object({ filter: auditFilter, limit: count })).returns<{
    records: AuditRecord[]
    servers: string[]
  }>(),
  'audit.get': call(z.string()).returns<AuditRecord | undefined>(),
  /** Gives the saved file's path, or nothing when the person cancels. */
  'audit.export': call(z.object({ filter: auditFilter, format: z.enum(['jsonl', 'csv']) })).returns<
    string | undefined
  >(),
}
