import assert from 'node:assert'
import { serialize } from 'node:v8'
import { explain, ProblemError, type Problem } from '@shared/problem'

export function checkProblem(problem: Problem) {
  assert.notEqual(problem.code, 'unexpected', `No cause is named: ${problem.detail}`)
  assert.doesNotMatch(problem.detail ?? '', /call stack|Invalid (string|array) length/, 'A limit is missing')
  for (const language of ['en', 'zh-CN'] as const) assert(explain(problem, language).cause)
}

/** Whatever is read is then stored as JSON and sent to the window, on a smaller stack than a worker's. */
export function checkValue(value: unknown) {
  JSON.stringify(value)
  serialize(value)
}

/** The invariant: a value that the app can use, or a problem that names its cause. */
export async function valueOrProblem<Value>(read: () => Value): Promise<Awaited<Value> | undefined> {
  try {
    const value = await read()
    checkValue(value)
    return value
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error
    checkProblem(error.problem)
    return undefined
  }
}
