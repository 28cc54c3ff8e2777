import { ensureDependencies } from './steps/install.mjs'
import { main, runTool, toolScript, run } from './steps/run.mjs'

const checks = {
  typecheck: (args) => run(process.execPath, [toolScript('typescript', 'tsc'), ...args]),
  format: (paths) => runTool('oxfmt', paths),
  async lint(paths) {
    const codes = [
      await runTool('oxlint', [
        '--type-aware',
        '--deny-warnings',
        '--report-unused-disable-directives',
        ...paths,
      ]),
      await runTool('oxfmt', ['--check', ...paths]),
      // What is unused can only be told from the whole project.
      paths.length === 0 ? await runTool('knip', []) : 0,
    ]
    return Math.max(...codes)
  },
}

await main(async ([name, ...args]) => {
  await ensureDependencies()
  return checks[name](args)
})
