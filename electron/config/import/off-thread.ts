import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { ImportJobs } from './import-worker'

/** Another app may keep its servers in a file of many megabytes, which takes seconds and much memory to parse. */
export async function offThread<Name extends keyof ImportJobs>(
  name: Name,
  ...values: Parameters<ImportJobs[Name]>
): Promise<ReturnType<ImportJobs[Name]>> {
  const worker = new Worker(join(__dirname, 'import-worker.js'), { workerData: { name, values } })
  const [result] = (await once(worker, 'message')) as [ReturnType<ImportJobs[Name]>]
  return result
}
