import { execFileSync } from 'node:child_process'
import { posix, win32 } from 'node:path'
import { buildOutputs, ensureBuild } from './build.mjs'
import { inProject } from './folders.mjs'
import { whenStale } from './freshness.mjs'
import { runStep, toolScript } from './run.mjs'
import { ensureRuntime } from './runtime.mjs'

const layouts = {
  linux: { path: posix, toRuntime: '..', app: (suffix) => `linux${suffix}-unpacked/parley` },
  win32: { path: win32, toRuntime: '..', app: (suffix) => `win${suffix}-unpacked/Parley.exe` },
  darwin: {
    path: posix,
    toRuntime: '../../../..',
    app: (suffix) => `mac${suffix}/Parley.app/Contents/MacOS/Parley`,
  },
}

export function packagedExecutable({ platform, arch }, output) {
  const { path, app } = layouts[platform]
  return path.join(output, app(arch === 'x64' ? '' : `-${arch}`))
}

/** The folder that electron-builder copies a runtime from. */
export function distributionFolder(platform, executable) {
  const { path, toRuntime } = layouts[platform]
  return path.join(executable, toRuntime)
}

export function runBuilder(args, env) {
  const builder = [toolScript('electron-builder'), '--publish', 'never', ...args]
  return runStep('Packaging', process.execPath, builder, { env })
}

/** Packages the app as a folder, on the runtime in use, and resolves to its executable. */
export async function ensurePackage() {
  const { executable } = await ensureRuntime()
  await ensureBuild()
  const packaged = packagedExecutable(process, inProject('dist'))
  const configuration = ['electron-builder.yml', 'package.json', 'resources'].map((name) => inProject(name))
  const inputs = [...buildOutputs, ...configuration, executable]
  const outputs = [distributionFolder(process.platform, packaged)]
  await whenStale({ inputs, outputs, stamp: inProject('dist', '.stamp') }, () => {
    const version = execFileSync(executable, ['-p', 'process.versions.electron'], {
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      encoding: 'utf8',
    })
    return runBuilder(
      [
        '--dir',
        `--${process.arch}`,
        `-c.electronDist=${distributionFolder(process.platform, executable)}`,
        `-c.electronVersion=${version.trim()}`,
        // An ad-hoc signature is enough to run on the Mac that made it, and needs no certificate.
        '-c.mac.identity=-',
        '-c.mac.hardenedRuntime=false',
      ],
      { CSC_IDENTITY_AUTO_DISCOVERY: 'false' },
    )
  })
  return packaged
}
