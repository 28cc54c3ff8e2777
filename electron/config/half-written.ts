import { readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'

/** As `atomically` names the file that it writes before it renames it. */
const HALF_WRITTEN = /\.json(\.bak)?\.tmp-\d{10}[\da-f]{6}$/

/** Removes what a crash left of a write. It may hold a secret that has since been deleted. */
export async function removeHalfWritten(home: string) {
  const names = (await readdir(home)).filter((name) => HALF_WRITTEN.test(name))
  await Promise.all(names.map((name) => rm(join(home, name), { force: true })))
}
