import { createContext, Script } from 'node:vm'

const runJob = new Script('job()')
const context = createContext({})

/** Throws once the job has run this long. Only a script's time limit can interrupt a pattern that backtracks for ever. */
export function withinTime<Result>(milliseconds: number, job: () => Result): Result {
  context.job = job
  try {
    return runJob.runInContext(context, { timeout: milliseconds }) as Result
  } finally {
    context.job = undefined
  }
}
