import { execFile } from 'node:child_process'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from '@playwright/test'
import { build } from 'vite'
import { ensureRuntime } from '../../scripts/steps/runtime.mjs'
import { SEED } from '../support/seed'
import { targets } from './fuzz/targets'
import { isFull } from './support/form'

const CASES = isFull ? 500 : 30
/** Of processor time for one case. The slowest sound ones take a quarter of this. */
const SECONDS = 10

let outDir

test.beforeAll(async () => {
  outDir = await mkdtemp(join(tmpdir(), 'parley-fuzz-'))
  const output = { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' }
  await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: { '@shared': resolve('shared') } },
    ssr: { noExternal: true, external: ['@anthropic-ai/mcpb', 'unpdf'] },
    build: { ssr: 'e2e/faults/fuzz/runner.ts', target: 'node24', outDir, rolldownOptions: { output } },
  })
})

test.afterAll(() => rm(outDir, { recursive: true, maxRetries: 5 }))

for (const target of Object.keys(targets)) {
  test(`${target}: spoilt input gives a result or a named problem, within the caps`, async () => {
    const { executable } = await ensureRuntime()
    const job = JSON.stringify({ target, seed: SEED, from: 0, to: CASES, seconds: SECONDS })
    const { stdout } = await promisify(execFile)(executable, [join(outDir, 'runner.cjs'), job], {
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    })
    expect(JSON.parse(stdout), `PARLEY_SEED=${SEED}`).toEqual({ played: CASES, faults: [] })
  })
}
