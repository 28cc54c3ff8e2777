import { json } from 'node:stream/consumers'
import { runJob, type Job } from './job'

json(process.stdin)
  .then((job) => process.stdout.write(runJob(job as Job)))
  .catch((error: Error) => {
    process.stderr.write(error.message)
    process.exitCode = 1
  })
