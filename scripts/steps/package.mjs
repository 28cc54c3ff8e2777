import { execFileSync } from 'node:child_process'
import { posix, win32 } from 'node:path'
import { buildOutputs, ensureBuild } from './build.mjs'
import { inProject } from './folders.mjs'
import { whenStale } from './freshness.mjs'
import { runStep, SetupError, toolScript } from './run.mjs'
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

const SIGNING_VARIABLE = /^(WIN_CSC|CSC|APPLE)_/

/** What the environment decides of a package. With `signs: false` it uses no certificate, whatever is set. */
export function builderSettings(environment, { signs }) {
  // A workflow gives a secret that is not set as an empty text, which electron-builder would take for a path.
  const unused = Object.keys(environment).filter(
    (name) => SIGNING_VARIABLE.test(name) && !(signs && environment[name]),
  )
  const env = Object.fromEntries(unused.map((name) => [name, undefined]))
  const { PARLEY_RELEASE_FEED: feed, PARLEY_HOMEPAGE: homepage, CSC_LINK, CSC_NAME } = environment
  if (feed && !(URL.canParse(feed) && /^https?:/.test(feed)))
    throw new SetupError(`PARLEY_RELEASE_FEED must be an http or https address, but is ${feed}.`)
  const args = [
    ...(feed ? [`-c.extraMetadata.releaseFeed=${feed}`] : []),
    ...(homepage ? [`-c.extraMetadata.homepage=${homepage}`] : []),
  ]
  if (signs && (CSC_LINK || CSC_NAME)) return { args, env }
  // Setting the fuses breaks Electron's own signature, and Apple silicon runs nothing unsigned. An ad-hoc
  // signature needs no certificate, so it is safe in a pull request too.
  return {
    args: [...args, '-c.mac.identity=-', '-c.mac.notarize=false'],
    env: { ...env, CSC_IDENTITY_AUTO_DISCOVERY: 'false', CSC_FOR_PULL_REQUEST: 'true' },
  }
}

function runBuilder({ args, env }, more) {
  const builder = [toolScript('electron-builder'), '--publish', 'never', ...args, ...more]
  return runStep('Packaging', process.execPath, builder, { env })
}

function onRuntime(executable) {
  const version = execFileSync(executable, ['-p', 'process.versions.electron'], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    encoding: 'utf8',
  })
  return [
    `--${process.arch}`,
    `-c.electronDist=${distributionFolder(process.platform, executable)}`,
    `-c.electronVersion=${version.trim()}`,
  ]
}

/** Windows and macOS are built for two processors, so there electron-builder fetches the runtimes. */
export async function buildInstallers(args) {
  const settings = builderSettings(process.env, { signs: true })
  const runtime = process.platform === 'linux' ? onRuntime((await ensureRuntime()).executable) : []
  await ensureBuild()
  await runBuilder(settings, [...runtime, ...args])
}

/** Packages the app as a folder, on the runtime in use, and resolves to its executable. */
export async function ensurePackage() {
  const settings = builderSettings(process.env, { signs: false })
  const { executable } = await ensureRuntime()
  await ensureBuild()
  const packaged = packagedExecutable(process, inProject('dist'))
  const configuration = ['electron-builder.yml', 'package.json', 'resources'].map((name) => inProject(name))
  const inputs = [...buildOutputs, ...configuration, executable]
  const outputs = [distributionFolder(process.platform, packaged)]
  const stamp = inProject('dist', '.stamp')
  await whenStale({ inputs, outputs, stamp, settings: settings.args.join(' ') }, () =>
    runBuilder(settings, ['--dir', ...onRuntime(executable)]),
  )
  return packaged
}
