import { spawnSync } from 'node:child_process'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { cacheFolder } from '../../../scripts/steps/folders.mjs'
import { once } from '../../../scripts/steps/lock.mjs'

const isInstalled = (program: string) => !spawnSync(program, ['--version']).error

/** The one that is named or on the path, or else conda-forge's. Nothing where there is no way to get one. */
export async function findRclone(): Promise<string | undefined> {
  if (process.env.PARLEY_RCLONE) return process.env.PARLEY_RCLONE
  if (isInstalled('rclone')) return 'rclone'
  if (process.platform !== 'linux' || !isInstalled('micromamba')) return undefined
  const prefix = join(cacheFolder(), 'rclone')
  const program = join(prefix, 'bin', 'rclone')
  await once(
    prefix,
    () => existsSync(program),
    () => {
      rmSync(prefix, { recursive: true, force: true })
      const options = ['-q', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge']
      const { status, stderr } = spawnSync('micromamba', ['create', ...options, 'rclone'], {
        timeout: 120_000,
      })
      if (status !== 0) throw new Error(`Could not install rclone: ${String(stderr)}`)
    },
  )
  return program
}
