import { inProject } from './folders.mjs'
import { whenStale } from './freshness.mjs'
import { ensureDependencies } from './install.mjs'
import { runStep, toolScript } from './run.mjs'

const sources = ['electron', 'shared', 'renderer', 'resources']
const configuration = [
  'electron.vite.config.ts',
  'scripts/steps/encoding-models.ts',
  'scripts/steps/notices.ts',
  'tsconfig.json',
  'package.json',
  'package-lock.json',
]

export const buildOutputs = ['main', 'preload', 'renderer'].map((name) => inProject('out', name))

export async function ensureBuild() {
  await ensureDependencies()
  const inputs = [...sources, ...configuration].map((name) => inProject(name))
  await whenStale({ inputs, outputs: buildOutputs, stamp: inProject('out', '.stamp') }, () =>
    runStep('Building', process.execPath, [toolScript('electron-vite'), 'build', '--logLevel', 'warn'], {
      env: { NODE_ENV: 'production' },
    }),
  )
}
