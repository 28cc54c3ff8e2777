import { fileURLToPath } from 'node:url'
import { ensureBuild } from './steps/build.mjs'
import { hasDisplay } from './steps/display.mjs'
import { interopEnvironment } from './steps/interop-folders.mjs'
import { ensureModel, ensurePrograms, ensureServers } from './steps/interop-install.mjs'
import { ensureTestPackages } from './steps/linux-packages.mjs'
import { main, run, say, SetupError, toolScript } from './steps/run.mjs'
import { ensureRuntime } from './steps/runtime.mjs'

const config = fileURLToPath(new URL('../e2e/interop/playwright.config.ts', import.meta.url))

await main(async (args) => {
  const { executable } = await ensureRuntime()
  await ensureTestPackages({ needsXvfb: !hasDisplay() })
  await ensureBuild()
  await ensurePrograms()
  await ensureServers()
  // Without the model, its own tests fail and the others still have something to tell.
  await ensureModel().catch((error) => {
    if (!(error instanceof SetupError)) throw error
    say(error.message)
  })
  const playwright = [toolScript('@playwright/test', 'playwright'), 'test', '--config', config, ...args]
  return run(process.execPath, playwright, { env: { ...interopEnvironment(), PARLEY_ELECTRON: executable } })
})
