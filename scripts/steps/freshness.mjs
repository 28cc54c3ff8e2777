import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { once } from './lock.mjs'

function listing(path) {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats || /\.test\.\w+$/.test(path)) return []
  if (!stats.isDirectory()) return [`${path} ${stats.size} ${stats.mtimeMs}`]
  return readdirSync(path).flatMap((name) => listing(join(path, name)))
}

const fingerprint = (paths) => createHash('sha256').update(paths.flatMap(listing).join('\n')).digest('hex')

/** Does `work` unless the inputs, the outputs and the text of `settings` are all as its last success left them. */
export function whenStale({ inputs, outputs, stamp, settings = '' }, work) {
  const isFresh = () =>
    existsSync(stamp) && readFileSync(stamp, 'utf8') === settings + fingerprint(inputs) + fingerprint(outputs)
  return once(dirname(stamp), isFresh, async () => {
    // Taken first, so that an edit made during the work counts as a change.
    const before = settings + fingerprint(inputs)
    await work()
    writeFileSync(stamp, before + fingerprint(outputs))
  })
}
