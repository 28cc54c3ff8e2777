import { openDisplay } from './steps/display.mjs'
import { root } from './steps/folders.mjs'
import { ensurePackage } from './steps/package.mjs'
import { main, run, SetupError } from './steps/run.mjs'
import { ensureRuntime } from './steps/runtime.mjs'

await main(async (args) => {
  if (process.platform !== 'linux')
    throw new SetupError('The benchmark reads CPU and memory from /proc, so it needs Linux.')
  const packaged = await ensurePackage()
  const { executable, flags } = await ensureRuntime()
  const display = await openDisplay()
  const programs = JSON.stringify({ packaged, executable, flags })
  try {
    // On Electron's own Node, which has node:sqlite.
    const env = { ...display.env, ELECTRON_RUN_AS_NODE: '1', NODE_NO_WARNINGS: '1', PARLEY_BENCH: programs }
    return await run(executable, ['e2e/bench/run.mjs', ...args], { cwd: root, env })
  } finally {
    display.close()
  }
})
