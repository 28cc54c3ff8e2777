import type { Decision } from '@shared/decision'
import { ProblemError } from '@shared/problem'
import type { PendingRequest } from '@shared/request'
import type { AppEvent } from '@shared/state'

export interface Ticket<Request, Result> {
  /** Aborts when the request ends in any way, so work started for it can stop. */
  signal: AbortSignal
  settle(result: Result): void
  update(request: Request): void
}

/** Throws to refuse a decision, which leaves the request open. */
export type Decide = (decision: Decision) => void | Promise<void>

export type Queue = ReturnType<typeof createQueue>

export function wrongDecision(): ProblemError {
  return new ProblemError({ code: 'request-gone' })
}

/** Everything that waits for the person, in order. Each request ends exactly once. */
export function createQueue(emit: (event: AppEvent) => void) {
  const waiting = new Map<string, Decide>()

  return {
    /** Rejects with the signal's reason when the request is withdrawn. */
    ask<Request extends PendingRequest, Result>(
      request: Request,
      withdrawn: AbortSignal,
      start: (ticket: Ticket<Request, Result>) => Decide,
    ): Promise<Result> {
      const { promise, resolve, reject } = Promise.withResolvers<Result>()
      const ended = new AbortController()

      function end(finish: () => void) {
        if (ended.signal.aborted) return
        waiting.delete(request.id)
        ended.abort()
        emit({ type: 'request-closed', id: request.id })
        finish()
      }

      if (withdrawn.aborted) return Promise.reject(withdrawn.reason)
      withdrawn.addEventListener('abort', () => end(() => reject(withdrawn.reason)), { signal: ended.signal })
      const decide = start({
        signal: ended.signal,
        settle: (result) => end(() => resolve(result)),
        update(next) {
          if (!ended.signal.aborted) emit({ type: 'request', request: next })
        },
      })
      waiting.set(request.id, decide)
      emit({ type: 'request', request })
      return promise
    },
    async decide(id: string, decision: Decision): Promise<void> {
      const decide = waiting.get(id)
      if (!decide) throw wrongDecision()
      await decide(decision)
    },
  }
}
