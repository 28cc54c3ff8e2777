import { ensureBuild } from './steps/build.mjs'
import { hasDisplay } from './steps/display.mjs'
import { inProject } from './steps/folders.mjs'
import { ensureTestPackages } from './steps/linux-packages.mjs'
import { main, run, toolScript } from './steps/run.mjs'
import { ensureRuntime } from './steps/runtime.mjs'

await main(async (args) => {
  const { executable } = await ensureRuntime()
  await ensureTestPackages({ needsXvfb: !hasDisplay() })
  await ensureBuild()
  const config = inProject('e2e', 'faults', 'playwright.config.ts')
  const playwright = [toolScript('@playwright/test', 'playwright'), 'test', '--config', config, ...args]
  return run(process.execPath, playwright, { env: { PARLEY_ELECTRON: executable, PARLEY_FAULTS: 'full' } })
})
