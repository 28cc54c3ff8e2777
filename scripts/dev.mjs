import { requireDisplay } from './steps/display.mjs'
import { main, runTool } from './steps/run.mjs'
import { ensureRuntime } from './steps/runtime.mjs'

await main(async (args) => {
  const { executable, flags } = await ensureRuntime()
  requireDisplay()
  return runTool('electron-vite', ['dev', '--watch', ...args, '--', ...flags], {
    env: { ELECTRON_EXEC_PATH: executable },
  })
})
