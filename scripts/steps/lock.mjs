import { createHash } from 'node:crypto'
import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { say } from './run.mjs'

const abandonedAfter = 30_000

function tryToTake(file) {
  try {
    writeFileSync(file, String(process.pid), { flag: 'wx' })
    return true
  } catch (error) {
    if (error.code === 'EEXIST') return false
    throw error
  }
}

function isAbandoned(file) {
  try {
    process.kill(Number(readFileSync(file, 'utf8')) || process.pid, 0)
    // Process ids are reused, so a live one is not proof enough.
    return Date.now() - statSync(file).mtimeMs > abandonedAfter
  } catch (error) {
    return error.code === 'ESRCH'
  }
}

/** Does `work` unless `isDone()`. Commands started together take turns, so only the first does it. */
export async function once(folder, isDone, work) {
  if (isDone()) return
  const file = join(tmpdir(), `parley-${createHash('sha256').update(folder).digest('hex').slice(0, 16)}.lock`)
  for (let attempt = 0; !tryToTake(file); attempt++) {
    if (isAbandoned(file)) rmSync(file, { force: true })
    else if (attempt === 0) say(`Waiting for another command to finish with ${folder}...`)
    await setTimeout(100)
  }
  const heartbeat = setInterval(() => utimesSync(file, new Date(), new Date()), abandonedAfter / 10)
  try {
    if (!isDone()) await work()
  } finally {
    clearInterval(heartbeat)
    rmSync(file, { force: true })
  }
}
