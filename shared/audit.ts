export const auditKinds = ['tool', 'sampling', 'elicitation', 'app'] as const

export const auditOutcomes = [
  'waiting',
  'running',
  'done',
  'error',
  'denied',
  'declined',
  'cancelled',
  'withdrawn',
  'refused',
  'unknown',
] as const

/** Who or which rule decided. `host` is Parley refusing a request that was not fit to ask about. */
export type Decider =
  | 'person'
  | 'rule-chat'
  | 'rule-always'
  | 'policy'
  | 'muted'
  | 'rate-limit'
  | 'command-line'
  | 'host'

export interface AuditRecord {
  id: string
  at: number
  kind: (typeof auditKinds)[number]
  server: string
  /** The tool that was called, or that caused the request. */
  tool: string | null
  chatId: string | null
  /** `request`, `edits` and `result` are masked JSON text. */
  request: string
  edits: string | null
  decidedBy: Decider | null
  ruleId: string | null
  outcome: (typeof auditOutcomes)[number]
  result: string | null
  endedAt: number | null
}
