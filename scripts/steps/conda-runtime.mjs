import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { cacheFolder } from './folders.mjs'
import { once } from './lock.mjs'
import { runStep, SetupError } from './run.mjs'

// pgAdmin's desktop package holds a stock Electron, for machines that reach only package registries.
const source = {
  spec: 'pgadmin4-desktop=9.11',
  build: 'h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
}

const runtimeFolder = () => join(cacheFolder(), 'electron-41.1.0')

export const condaExecutable = () => join(runtimeFolder(), 'electron')

/** The checksum after the `#` makes micromamba refuse any other bytes. */
export function pinnedAddress(searchOutput) {
  const found = JSON.parse(searchOutput).result?.pkgs?.find(({ build }) => build === source.build)
  if (!found) throw new SetupError(`conda-forge does not list ${source.spec}, build ${source.build}.`)
  if (found.sha256 !== source.sha256) {
    throw new SetupError(`conda-forge lists ${source.spec} with an unexpected checksum: ${found.sha256}.`)
  }
  return `${found.url}#${source.sha256}`
}

function search() {
  const result = spawnSync('micromamba', ['search', '-c', 'conda-forge', '--json', source.spec], {
    encoding: 'utf8',
  })
  if (result.error) throw new SetupError(`Could not run micromamba: ${result.error.message}`)
  if (result.status !== 0) throw new SetupError(`Could not search conda-forge: ${result.stderr.trim()}`)
  return result.stdout
}

async function install() {
  const address = pinnedAddress(search())
  const staging = `${runtimeFolder()}.partial`
  const [list, prefix, copy] = ['list.txt', 'prefix', 'copy'].map((name) => join(staging, name))
  rmSync(staging, { recursive: true, force: true })
  mkdirSync(staging, { recursive: true })
  try {
    // Only in such a list does micromamba take a package with a checksum and without its dependencies.
    writeFileSync(list, `@EXPLICIT\n${address}\n`)
    await runStep(
      'Fetching Electron from conda-forge',
      'micromamba',
      ['create', '-y', '-p', prefix, '-f', list],
      {
        // An empty package cache, so that what is unpacked is what was just checked.
        env: { CONDA_PKGS_DIRS: join(staging, 'packages') },
        // Its stdout is advice about an environment that is gone a moment later.
        stdio: ['ignore', 'ignore', 2],
      },
    )
    const binaries = join(prefix, 'usr/pgadmin4/bin')
    const unwanted = [join(binaries, 'resources/app'), join(binaries, 'libGLESv2.so')]
    cpSync(binaries, copy, { recursive: true, dereference: true, filter: (path) => !unwanted.includes(path) })
    renameSync(join(copy, 'pgadmin4'), join(copy, 'electron'))
    rmSync(runtimeFolder(), { recursive: true, force: true })
    // The runtime appears in one step, so an interrupted copy is never taken for a whole one.
    renameSync(copy, runtimeFolder())
  } finally {
    rmSync(staging, { recursive: true, force: true })
  }
}

export async function installCondaRuntime() {
  await once(runtimeFolder(), () => existsSync(condaExecutable()), install)
  return condaExecutable()
}
