import { createRequire } from 'node:module'
import { ensureBuild } from './steps/build.mjs'
import { inProject } from './steps/folders.mjs'
import { main, run } from './steps/run.mjs'

await main(async (args) => {
  await ensureBuild()
  const program = inProject('out', 'main', 'cli.js')
  // npm runs scripts in the project's folder, and keeps the person's own in INIT_CWD.
  const cwd = process.env.INIT_CWD ?? process.cwd()
  if (args[0] === 'config' && args[1] === 'check') {
    process.chdir(cwd)
    createRequire(import.meta.url)(program)
    return 0
  }
  const { ensureRuntime } = await import('./steps/runtime.mjs')
  const { executable, flags } = await ensureRuntime()
  const headless = process.platform === 'linux' ? ['--ozone-platform=headless'] : []
  // Chromium's own complaints, about D-Bus for one, say nothing about the command.
  const quiet = '--log-level=3'
  // Chromium would take some of the arguments for its own, so they travel in the environment.
  return run(executable, [program, ...flags, ...headless, quiet], {
    cwd,
    env: { NODE_NO_WARNINGS: '1', PARLEY_CLI_ARGS: JSON.stringify(args) },
  })
})
