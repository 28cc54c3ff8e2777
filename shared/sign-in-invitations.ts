import type { ProblemCode } from './problem'
import type { ServerState } from './server'

/** Nothing is wrong, and signing in is the whole fix. */
export const INVITATIONS = new Set<ProblemCode | undefined>([
  'sign-in-needed',
  'sign-in-expired',
  'sign-in-more-scope',
  'sign-in-no-storage',
  'sign-in-denied',
  'sign-in-timed-out',
])

export const needsSignIn = (state: ServerState) =>
  state.kind === 'failed' && INVITATIONS.has(state.diagnosis.problem.code)
