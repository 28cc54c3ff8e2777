import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { inProject, root } from './steps/folders.mjs'
import { ensureDependencies } from './steps/install.mjs'
import { childEnvironment, main, say, SetupError } from './steps/run.mjs'
import { ensureRuntime } from './steps/runtime.mjs'

const REVISIONS = ['2025-11-25', '2026-07-28']
/** The suite runs these too, but does not score them. */
const EXTENSIONS = ['auth/client-credentials-basic', 'auth/client-credentials-jwt']
const SCENARIO_TIME_LIMIT = 120_000

function requiredBy(revision) {
  const file = inProject('node_modules/@modelcontextprotocol/conformance/requirements', `${revision}.yaml`)
  const [, list] = /^client:\n((?: +[-#].*\n)+)/m.exec(readFileSync(file, 'utf8'))
  return [...list.matchAll(/^ +- (\S+)/gm)].map(([, name]) => name)
}

async function buildDriver(outDir) {
  const { build } = await import('vite')
  await build({
    root,
    configFile: false,
    logLevel: 'error',
    resolve: { alias: { '@shared': inProject('shared'), 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
    ssr: { noExternal: true },
    build: {
      ssr: 'e2e/conformance/driver.ts',
      outDir,
      target: 'node24',
      rolldownOptions: { external: ['electron'], output: { format: 'cjs', entryFileNames: 'driver.cjs' } },
    },
  })
  return join(outDir, 'driver.cjs')
}

/** Gives the suite's summary, and the rest of what it said. It needs a newer Node than the scripts do. */
async function runSuite(executable, revision, driver) {
  const command = `"${process.execPath}" e2e/conformance/client.mjs`
  const args = [
    '--command',
    command,
    '--requirements',
    revision,
    '--timeout',
    `${SCENARIO_TIME_LIMIT}`,
    '--verbose',
  ]
  const env = childEnvironment({ ELECTRON_RUN_AS_NODE: '1', PARLEY_DRIVER: driver })
  const suite = spawn(executable, ['e2e/conformance/suite.mjs', 'client', ...args], { cwd: root, env })
  const [summary, log, [code]] = await Promise.all([
    text(suite.stdout),
    text(suite.stderr),
    once(suite, 'close'),
  ])
  return { summary, log, code }
}

/** A scenario passes when the suite has no failure and no warning, and it ended as the person expected. */
function report(revision, { summary, log, code }, endings) {
  const lines = summary.split('\n')
  function passes(name) {
    const line = lines.find((candidate) => candidate.includes(` ${name}: `)) ?? `✗ ${name}: no result`
    const fault = endings.has(name) ? endings.get(name) : 'The scenario did not end.'
    console.log(fault ? `✗ ${name}: ${fault}` : line)
    return line.startsWith('✓') && !fault
  }
  const groups = [
    [revision, requiredBy(revision)],
    [`${revision} client credentials`, EXTENSIONS],
  ]
  const complete = groups.map(([title, names]) => {
    const passed = names.filter(passes).length
    console.log(`${title}: ${passed} of ${names.length} passed\n`)
    return passed === names.length
  })
  const succeeded = code === 0 && complete.every(Boolean)
  if (!succeeded) say(summary || log)
  return succeeded
}

await main(async () => {
  await ensureDependencies()
  const { executable, flags } = await ensureRuntime()
  const scratch = mkdtempSync(join(tmpdir(), 'parley-conformance-'))
  const program = await buildDriver(join(scratch, 'program'))
  const headless = process.platform === 'linux' ? ['--ozone-platform=headless'] : []
  const driver = spawn(executable, [program, ...flags, ...headless, '--log-level=3'], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: childEnvironment({
      NODE_NO_WARNINGS: '1',
      PARLEY_HOME: join(scratch, 'home'),
      PARLEY_SCENARIOS: JSON.stringify([...REVISIONS.flatMap(requiredBy), ...EXTENSIONS]),
    }),
  })
  const closed = once(driver, 'close')
  try {
    const output = createInterface(driver.stdout)
    const address = await Promise.race([
      once(output, 'line').then(([line]) => line),
      closed.then(() => undefined),
    ])
    if (!address) throw new SetupError('The conformance driver did not start.')
    let exitCode = 0
    for (const revision of REVISIONS) {
      const result = await runSuite(executable, revision, address)
      const endings = new Map(await (await fetch(address)).json())
      if (!report(revision, result, endings)) exitCode = 1
    }
    return exitCode
  } finally {
    driver.kill()
    await closed
    rmSync(scratch, { recursive: true, force: true, maxRetries: 10 })
  }
})
