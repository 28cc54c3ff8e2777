import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { inProject } from '../../../scripts/steps/folders.mjs'
import { ensureRuntime } from '../../../scripts/steps/runtime.mjs'
import { expect } from '../../support/chat'

async function buildRunner(outDir) {
  const { build } = await import('vite')
  await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: { '@shared': inProject('shared') } },
    build: {
      ssr: inProject('e2e', 'faults', 'support', 'migrating.ts'),
      outDir,
      rolldownOptions: { output: { entryFileNames: 'migrating.mjs' } },
    },
  })
  return join(outDir, 'migrating.mjs')
}

/** Kills a migration of the data folder, lets a second one finish, and goes back to the copy for the app to check. */
export function createMigrationKill(home, scratch, random) {
  let built
  let usual = 100

  async function start() {
    const args = [await (built ??= buildRunner(scratch)), join(home, 'parley.db')]
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', NODE_NO_WARNINGS: '1' }
    const child = spawn((await ensureRuntime()).executable, args, {
      env,
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    let output = ''
    child.stdout.on('data', (chunk) => (output += chunk))
    return { child, ended: once(child, 'close').then(() => output) }
  }

  return async () => {
    const doomed = await start()
    await Promise.race([once(doomed.child.stdout, 'data'), doomed.ended])
    await delay(random(usual))
    doomed.child.kill('SIGKILL')
    await doomed.ended

    const { took, found } = JSON.parse((await (await start()).ended).split('\n')[1])
    expect(found).toEqual({ integrity: 'ok', ballast: 2, missed: 0 })
    usual = Math.max(30, Math.ceil(took))
    const files = readdirSync(home).filter((name) => /^parley\.db(?!\.damaged)/.test(name))
    expect(files.sort()).toEqual(['parley.db', expect.stringMatching(/\.format-\d+$/)])
    renameSync(join(home, files[1]), join(home, 'parley.db'))
  }
}
