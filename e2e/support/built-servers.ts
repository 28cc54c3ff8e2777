import { join } from 'node:path'
import { serverInputs } from '../../resources/servers/support/inputs'
import { ready, textOf } from '../fixtures/harness'
import { bundledForAll } from './bundle'

/** Builds one bundled server for a file of unit tests, and gives the function that starts it as the app does. */
export function builtServer(name) {
  const input = Object.fromEntries(Object.entries(serverInputs).filter(([key]) => key.includes(name)))
  const outDir = bundledForAll(input)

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
