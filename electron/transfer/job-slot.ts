import { ProblemError } from '@shared/problem'
import type { TransferProgress } from '@shared/transfer'
import { createJob, type Job } from './job'

/** One long job at a time. A new one cancels the last and waits for it to end. */
export function createJobSlot(closing: AbortSignal) {
  let current: { job: Job; stop: AbortController; ended: Promise<unknown> } | undefined

  return {
    progress: () => current?.job.progress,
    async run<Result>(step: TransferProgress['step'], work: (job: Job) => Promise<Result>): Promise<Result> {
      current?.stop.abort()
      const stop = new AbortController()
      const job = createJob(AbortSignal.any([stop.signal, closing]), step)
      const result = Promise.resolve(current?.ended).then(() => work(job))
      current = { job, stop, ended: result.catch(() => {}) }
      try {
        return await result
      } catch (error) {
        throw job.signal.aborted ? new ProblemError({ code: 'transfer-cancelled' }) : error
      } finally {
        if (current?.job === job) current = undefined
      }
    },
  }
}
