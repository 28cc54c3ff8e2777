import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { condaExecutable, installCondaRuntime } from './conda-runtime.mjs'
import { inProject } from './folders.mjs'
import { ensureDependencies } from './install.mjs'
import { ensureLibraries } from './linux-packages.mjs'
import { once } from './lock.mjs'
import { runStep, say, SetupError, toolScript } from './run.mjs'

const electronPackage = inProject('node_modules', 'electron')

function namedExecutable() {
  if (!process.env.PARLEY_ELECTRON) return undefined
  const path = resolve(process.env.INIT_CWD ?? '', process.env.PARLEY_ELECTRON)
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return realpathSync(path)
  throw new SetupError(`PARLEY_ELECTRON must name Electron's executable, but ${path} is not a file.`)
}

function downloadedExecutable() {
  // Electron's installer writes this file last.
  const record = join(electronPackage, 'path.txt')
  if (!existsSync(record)) return undefined
  return [join(electronPackage, 'dist', readFileSync(record, 'utf8'))].find(existsSync)
}

async function download() {
  await once(electronPackage, downloadedExecutable, () =>
    runStep('Downloading Electron', process.execPath, [toolScript('electron', 'install-electron')]),
  )
  return downloadedExecutable()
}

const sources = {
  named: namedExecutable,
  cached: () => downloadedExecutable() ?? [condaExecutable()].find(existsSync),
  download,
  conda: installCondaRuntime,
}

/** The first runtime to be had. A wrong PARLEY_ELECTRON is an error, never a reason to use another. */
export async function chooseExecutable({ platform, arch }, { named, cached, download, conda }) {
  const present = named() ?? cached()
  if (present) return present
  for (const obtain of platform === 'linux' && arch === 'x64' ? [download, conda] : [download]) {
    try {
      return await obtain()
    } catch (error) {
      if (!(error instanceof SetupError)) throw error
      say(error.message)
    }
  }
  throw new SetupError(
    'No Electron runtime could be fetched. Check the network, set ELECTRON_MIRROR to a mirror that you ' +
      'can reach, or set PARLEY_ELECTRON to an Electron executable.',
  )
}

export function launchFlags({ platform, isRoot, isConda }) {
  if (platform !== 'linux') return []
  // Chromium refuses to start its sandbox as root, and the conda-forge build has no working GL.
  return [...(isRoot ? ['--no-sandbox'] : []), ...(isConda ? ['--disable-gpu'] : [])]
}

/** Also describes a packaged app, which keeps its runtime's libraries beside it. */
export function describeRuntime(executable, uid = process.getuid?.()) {
  // Electron's own build has only the unversioned libGLESv2.so.
  const isConda = existsSync(join(dirname(executable), 'libGLESv2.so.2'))
  const isRoot = uid === 0
  return { executable, isConda, flags: launchFlags({ platform: process.platform, isRoot, isConda }) }
}

/** Resolves to `{ executable, isConda, flags }` for an Electron that is ready to run. */
export async function ensureRuntime() {
  await ensureDependencies()
  const executable = await chooseExecutable(process, sources)
  await ensureLibraries(executable)
  return describeRuntime(executable)
}
