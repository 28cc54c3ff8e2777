import { fork } from 'node:child_process'
import { LIMITS } from '@shared/attachment-limits'
import { ProblemError, toProblem, type Problem } from '@shared/problem'
import type { Reading } from './readers/reading'

export interface Job {
  name: string
  bytes: Uint8Array
  locale: string
  memoryMegabytes: number
}

export type Report =
  | { kind: 'progress'; share: number }
  | { kind: 'done'; reading: Reading }
  | { kind: 'failed'; problem: Problem }

interface Control {
  signal: AbortSignal
  onProgress(share: number): void
  limits?: Pick<typeof LIMITS, 'seconds' | 'memoryMegabytes'>
}

/** Reads one file in a process of its own, so that nothing in the file can stall or crash the app. */
export async function runReader(
  script: string,
  file: Omit<Job, 'memoryMegabytes'>,
  { signal, onProgress, limits: { seconds, memoryMegabytes } = LIMITS }: Control,
): Promise<Reading> {
  if (signal.aborted) throw new ProblemError({ code: 'attachment-stopped' })
  const { promise, resolve, reject } = Promise.withResolvers<Reading>()
  const fail = (problem: Problem) => reject(new ProblemError(problem))
  const stop = () => fail({ code: 'attachment-stopped' })
  const reader = fork(script, {
    // The app's own environment can hold API keys.
    env: { ELECTRON_RUN_AS_NODE: '1' },
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  })
  const timer = setTimeout(() => fail({ code: 'attachment-slow', values: { seconds } }), seconds * 1000)
  signal.addEventListener('abort', stop)
  reader
    .on('error', (error) => fail(toProblem(error)))
    .on('close', (code, ending) =>
      fail({ code: 'unexpected', detail: `The reader ended: ${code ?? ending}` }),
    )
    .on('message', (report: Report) => {
      if (report.kind === 'progress') onProgress(report.share)
      else if (report.kind === 'done') resolve(report.reading)
      else fail(report.problem)
    })
    .send({ ...file, memoryMegabytes } satisfies Job)
  try {
    return await promise
  } finally {
    clearTimeout(timer)
    signal.removeEventListener('abort', stop)
    reader.kill('SIGKILL')
  }
}
