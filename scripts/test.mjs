import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { ensureBuild } from './steps/build.mjs'
import { hasDisplay } from './steps/display.mjs'
import { ensureTestPackages } from './steps/linux-packages.mjs'
import { ensurePackage } from './steps/package.mjs'
import { main, run, say, SetupError, toolScript } from './steps/run.mjs'
import { ensureRuntime } from './steps/runtime.mjs'
import { countTests, planTests, summarize } from './steps/test-plan.mjs'

const runners = {
  async unit(args, report) {
    const { executable } = await ensureRuntime()
    const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${report}`]
    const colours = process.stdout.isTTY ? [] : ['--no-color']
    return run(executable, [toolScript('vitest'), 'run', ...reporters, ...colours, ...args], {
      env: { ELECTRON_RUN_AS_NODE: '1' },
    })
  },

  async e2e(args, report) {
    const { executable } = await ensureRuntime()
    await ensureTestPackages({ needsXvfb: !hasDisplay() })
    await ensureBuild()
    const env = { PARLEY_ELECTRON: executable, PLAYWRIGHT_JSON_OUTPUT_FILE: report }
    // In a partial run, the first test that asks for the package builds it.
    if (args.length === 0) env.PARLEY_PACKAGED = await ensurePackage()
    return run(process.execPath, [toolScript('@playwright/test', 'playwright'), 'test', ...args], { env })
  },
}

async function runPart(part, args) {
  const folder = mkdtempSync(join(tmpdir(), 'parley-report-'))
  const report = join(folder, 'report.json')
  try {
    const code = await runners[part](args, report)
    return countTests(part, existsSync(report) && JSON.parse(readFileSync(report, 'utf8')), code)
  } catch (error) {
    if (!(error instanceof SetupError)) throw error
    say(error.message)
    return countTests(part, undefined, 1)
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

await main(async (args) => {
  const plan = planTests(args)
  await ensureRuntime()
  const results = []
  for (const [part, partArgs] of Object.entries(plan)) results.push(await runPart(part, partArgs))
  console.log(`\n${summarize(results)}`)
  return results.some(({ failed }) => failed > 0) ? 1 : 0
})
