import type { Change } from './request'

export interface GrantView {
  id: string
  server: string
  tool: string
  /** Null for "always". */
  chatId: string | null
  createdAt: number
  /** Not empty while the grant is suspended. */
  changes: Change[]
}

export interface Spending {
  requests: number
  tokens: number
}

export type SamplingPolicy = { kind: 'ask' } | { kind: 'deny' } | { kind: 'allow'; budget: Spending }

export interface ServerPolicyView {
  server: string
  sampling: SamplingPolicy
  /** Not empty while an `allow` policy is suspended. */
  changes: Change[]
  /** Served without asking today, which is what the budget limits. */
  today: Spending
  /** Everything that a model has served for this server. */
  total: Spending
  muted: boolean
}
