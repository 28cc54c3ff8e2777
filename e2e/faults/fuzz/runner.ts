// Plays the cases of one target on a thread that is ended when a case passes a cap, and prints the outcome as JSON.
import assert from 'node:assert'
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads'
import { createDice } from './dice'
import { targets } from './targets'

const MEGABYTES = 1024
const MOST_FAULTS = 12
/** For a case that waits for ever. One that works for ever meets the cap on processor time, which load does not affect. */
const WAITING_SECONDS = 120

async function work({ target, seed, from, to }) {
  const makeCase = await targets[target]()
  for (let index = from; index < to; index++) {
    const dice = createDice(`${target} ${seed} ${index}`)
    const play = makeCase(dice)
    parentPort.postMessage({ index, story: dice.story })
    await play()
    assert(!('polluted' in {}), 'Object.prototype was changed')
  }
  parentPort.postMessage({ index: to })
}

const processorSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6

/** Resolves at the first fault, or after the last case. */
async function supervise(job) {
  // The stack is the size of the app's own.
  const resourceLimits = { maxOldGenerationSizeMb: 2 * MEGABYTES, stackSizeMb: 1 }
  const worker = new Worker(__filename, { workerData: job, resourceLimits })
  const { promise, resolve } = Promise.withResolvers<{ index: number; fault?: string }>()
  let current = { index: job.from }
  let since = { processor: Infinity, clock: Date.now() }
  const fail = (fault) => resolve({ ...current, fault })
  worker.on('message', (message) => {
    current = message
    since = { processor: processorSeconds(), clock: Date.now() }
    if (message.index === job.to) resolve(message)
  })
  worker.on('error', (error) => fail(String(error.stack).slice(0, 900)))
  worker.on('exit', () => fail('It never settled'))
  const watch = setInterval(() => {
    if (processorSeconds() - since.processor > job.seconds) fail(`Over ${job.seconds} s of processor time`)
    if (Date.now() - since.clock > WAITING_SECONDS * 1000) fail('It never settled')
    if (process.memoryUsage.rss() > MEGABYTES * 2 ** 20) fail(`Over ${MEGABYTES} MB`)
  }, 50)
  const outcome = await promise
  clearInterval(watch)
  await worker.terminate()
  return outcome
}

async function playAll(job) {
  const faults = []
  let { from } = job
  while (from < job.to && faults.length < MOST_FAULTS) {
    const outcome = await supervise({ ...job, from })
    if (outcome.fault) faults.push(outcome)
    from = outcome.fault ? outcome.index + 1 : outcome.index
  }
  console.log(JSON.stringify({ played: from - job.from, faults }))
}

void (isMainThread ? playAll(JSON.parse(process.argv[2])) : work(workerData))
