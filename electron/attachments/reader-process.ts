import { join } from 'node:path'
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads'
import { MEGABYTE } from '@shared/attachment-limits'
import { toProblem } from '@shared/problem'
import { readFile } from './readers/read-file'
import type { Job, Report } from './run-reader'

const MEMORY_CHECK_INTERVAL = 20

/**
 * The reading runs on a second thread, so that this one is free to watch it. A heap limit alone
 * would miss the buffers that a compressed stream expands into.
 */
function supervise(job: Job) {
  const report = (message: Report) => process.send?.(message)
  const megabytes = job.memoryMegabytes
  new Worker(__filename, { workerData: job, resourceLimits: { maxOldGenerationSizeMb: 2 * megabytes } })
    .on('message', report)
    .on('error', (error) => report({ kind: 'failed', problem: toProblem(error) }))
  setInterval(() => {
    if (process.memoryUsage.rss() > megabytes * MEGABYTE)
      report({ kind: 'failed', problem: { code: 'attachment-memory', values: { megabytes } } })
  }, MEMORY_CHECK_INTERVAL)
}

function read({ name, bytes, locale }: Job) {
  const report = (message: Report) => parentPort?.postMessage(message)
  readFile(name, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), {
    locale,
    cMapFolder: join(__dirname, 'cmaps'),
    onProgress: (share) => report({ kind: 'progress', share }),
  }).then(
    (reading) => report({ kind: 'done', reading }),
    (error) => report({ kind: 'failed', problem: toProblem(error) }),
  )
}

if (isMainThread) process.once('message', supervise).once('disconnect', () => process.exit())
else read(workerData as Job)
