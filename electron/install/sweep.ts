import { readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { secretIds } from '../config/secrets'
import { removeUnusedSecrets } from '../config/unused-secrets'
import type { InstallPorts } from './ports'
import { BUNDLE_FOLDER, bundleOf, bundlesFolder, matchRecords, readRecords, writeRecords } from './records'

/** Deletes the records, secrets and folders that no entry needs, nor any removal that can still be undone. */
export async function sweep(ports: InstallPorts): Promise<void> {
  const { home, secrets } = ports
  const { text, entries, problem } = ports.mcpFile.config
  // A file that is missing or broken says nothing of what is in use.
  if (problem || !text.trim()) return
  // A mention counts also in a comment or in an invalid entry.
  const mentions = text + secrets.heldText()
  const records = readRecords(home)
  const matched = new Set(matchRecords(records, entries).values())
  const claimed = new Set([...matched].map(({ mark }) => mark))
  const gone = records.filter(
    (record) =>
      !matched.has(record) &&
      !(claimed.has(record.mark) ? secrets.heldText() : mentions).includes(record.mark),
  )
  const kept = records.filter((record) => !gone.includes(record))
  if (gone.length) {
    await writeRecords(home, kept)
    await removeUnusedSecrets(ports, secretIds(JSON.stringify(gone)))
  }

  const needed = new Set(
    kept.flatMap(({ current, previous }) => [bundleOf(current)?.folder, bundleOf(previous)?.folder]),
  )
  for (const folder of await readdir(bundlesFolder(home)).catch(() => [])) {
    if (!BUNDLE_FOLDER.test(folder) || needed.has(folder) || mentions.includes(folder)) continue
    // Windows holds on to the files of a process that is still ending. What stays is taken up next time.
    await rm(join(bundlesFolder(home), folder), { recursive: true, force: true, maxRetries: 5 }).catch(
      ports.log,
    )
  }
}
