import { ensureBuild } from './steps/build.mjs'
import { requireDisplay } from './steps/display.mjs'
import { warnOfNamespaceRule } from './steps/linux-packages.mjs'
import { main, run } from './steps/run.mjs'
import { ensureRuntime } from './steps/runtime.mjs'

await main(async (args) => {
  const { executable, flags } = await ensureRuntime()
  await ensureBuild()
  requireDisplay()
  warnOfNamespaceRule()
  return run(executable, ['.', ...flags, ...args])
})
