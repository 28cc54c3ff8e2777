import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { build } from 'vite'
import { afterAll, beforeAll } from 'vitest'
import { serverInputs } from '../../resources/servers/support/inputs'
import { ready, textOf } from '../fixtures/harness'

/** Builds one bundled server for a file of unit tests, and gives the function that starts it as the app does. */
export function builtServer(name) {
  const outDir = mkdtempSync(join(tmpdir(), 'parley-servers-'))
  const input = Object.fromEntries(Object.entries(serverInputs).filter(([key]) => key.includes(name)))
  const output = { format: 'cjs', entryFileNames: '[name].js' }
  beforeAll(() =>
    build({
      configFile: false,
      logLevel: 'error',
      resolve: { alias: { '@shared': resolve('shared') } },
      ssr: { noExternal: true },
      build: { ssr: true, outDir, rolldownOptions: { input, output } },
    }),
  )
  afterAll(() => rmSync(outDir, { recursive: true, force: true, maxRetries: 5 }))

  return async (entry, ports = {}) => {
    const bundledFolder = join(outDir, 'servers')
    const started = await ready({ command: `parley:${name}`, ...entry }, { bundledFolder, ...ports })
    /** The result's text, after `Error: ` if the tool failed. */
    async function ask(...call) {
      const outcome = await started.call(...call)
      return (outcome.result.isError ? 'Error: ' : '') + textOf(outcome)
    }
    return { ...started, ask, tools: started.server.view.tools.map((tool) => tool.name) }
  }
}
