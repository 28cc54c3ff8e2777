import { readFile, stat } from 'node:fs/promises'
import { BUNDLE_LIMITS } from '@shared/install'
import { ProblemError, toProblem } from '@shared/problem'
import type { Hub } from '../hub'

/** Reads the bundle that has waited longest. The window never names a path: only the system does. */
export async function takeOpenedBundle(hub: Hub): Promise<Uint8Array> {
  const [path, ...openedBundles] = hub.state.openedBundles ?? []
  if (!path) throw new ProblemError({ code: 'install-expired' })
  hub.emit({ type: 'set', patch: { openedBundles } })
  const unreadable = (error: unknown) => {
    throw new ProblemError({ code: 'file-unreadable', values: { path }, detail: toProblem(error).detail })
  }
  if ((await stat(path).catch(unreadable)).size > BUNDLE_LIMITS.megabytes * 2 ** 20)
    throw new ProblemError({ code: 'bundle-too-large', values: BUNDLE_LIMITS })
  return readFile(path).catch(unreadable)
}
