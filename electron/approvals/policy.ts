import type { Spending } from '@shared/permission'
import type { AskReason, Change, SamplingRequest } from '@shared/request'
import type { Grant, Seen, ServerPolicy } from '../store/permissions'

/** What a grant is tied to. */
export interface Subject {
  launch: Seen
  definition: Seen
}

export type ToolVerdict = { kind: 'allow'; grant: Grant } | { kind: 'ask'; reason: AskReason }

export type SamplingVerdict =
  | { kind: 'allow' }
  | { kind: 'deny' }
  | { kind: 'ask'; reason: SamplingRequest['reason'] }

export function changesSince(before: Partial<Subject>, now: Partial<Subject>): Change[] {
  return (['launch', 'definition'] as const).flatMap((subject) => {
    const [was, is] = [before[subject], now[subject]]
    return was && is && was.fingerprint !== is.fingerprint
      ? [{ subject, before: was.text, after: is.text }]
      : []
  })
}

/** Annotations play no part: they are the server's own claims. */
export function judgeTool(grants: readonly Grant[], chatId: string, subject: Subject): ToolVerdict {
  const reaching = grants.filter((grant) => grant.chatId === null || grant.chatId === chatId)
  const grant = reaching.find((candidate) => changesSince(candidate, subject).length === 0)
  if (grant) return { kind: 'allow', grant }
  const [newest] = reaching.sort((a, b) => b.createdAt - a.createdAt)
  if (!newest) return { kind: 'ask', reason: { kind: 'no-rule' } }
  return { kind: 'ask', reason: { kind: 'changed', changes: changesSince(newest, subject) } }
}

export function spentOn(day: string, { spent }: ServerPolicy): Spending {
  return spent.day === day ? { requests: spent.requests, tokens: spent.tokens } : { requests: 0, tokens: 0 }
}

/** `tokens` is the most that the request can use. */
export function judgeSampling(
  policy: ServerPolicy,
  launch: Seen,
  day: string,
  tokens: number,
): SamplingVerdict {
  const { sampling } = policy
  if (sampling.kind === 'deny') return { kind: 'deny' }
  if (sampling.kind === 'ask') return { kind: 'ask', reason: 'no-rule' }
  if (policy.launch?.fingerprint !== launch.fingerprint) return { kind: 'ask', reason: 'launch-changed' }
  const spent = spentOn(day, policy)
  const fits = spent.requests < sampling.budget.requests && spent.tokens + tokens <= sampling.budget.tokens
  return fits ? { kind: 'allow' } : { kind: 'ask', reason: 'over-budget' }
}
