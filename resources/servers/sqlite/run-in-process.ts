import { spawn } from 'node:child_process'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import type { Job } from './job'

const MOST_SECONDS = 30

/** Nothing interrupts a statement in `node:sqlite`, not even ending its thread, so each job gets a process. */
export async function runInProcess(job: Job, signal?: AbortSignal): Promise<string> {
  const script = join(process.argv[1] ?? '', '../../chunks/sqlite-process.js')
  const child = spawn(process.execPath, ['--no-warnings', script], {
    signal,
    timeout: MOST_SECONDS * 1000,
    killSignal: 'SIGKILL',
    windowsHide: true,
  })
  let failure: Error | undefined
  child.on('error', (error) => (failure = error))
  // A broken pipe says less than the exit that follows it.
  child.stdin.on('error', () => {}).end(JSON.stringify(job))
  const closed = new Promise((resolve) => child.on('close', resolve))
  const [output, complaint, code] = await Promise.all([text(child.stdout), text(child.stderr), closed])
  if (code === 0) return output
  if (failure) throw failure
  throw new Error(child.killed ? `The query was stopped after ${MOST_SECONDS} seconds.` : complaint)
}
