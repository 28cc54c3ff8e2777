import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { build } from 'vite'
import { afterAll, beforeAll } from 'vitest'

/** Builds sources that another process is to run. Each becomes `NAME.js` in `outDir`, by its key in `input`. */
export function bundle(input, outDir) {
  const output = { format: 'cjs', entryFileNames: '[name].js' }
  return build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: { '@shared': resolve('shared') } },
    ssr: { noExternal: true },
    build: { ssr: true, outDir, rolldownOptions: { input, output } },
  })
}

/** Bundles once for a file of unit tests, and gives the folder. */
export function bundledForAll(input) {
  const outDir = mkdtempSync(join(tmpdir(), 'parley-bundle-'))
  beforeAll(() => bundle(input, outDir))
  afterAll(() => rmSync(outDir, { recursive: true, force: true, maxRetries: 5 }))
  return outDir
}
