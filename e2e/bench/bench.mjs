import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { addChats } from './content.mjs'
import { launch } from './driver.mjs'
import { startModel } from './model.mjs'

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]

/** What every scenario works with: the programs, data folders by name, the model and the figures so far. */
export async function openBench() {
  const { packaged, executable, flags } = JSON.parse(process.env.PARLEY_BENCH)
  const common = [...new Set([...flags, '--disable-gpu', '--password-store=basic'])]
  const commands = {
    blank: [executable, resolve('e2e/bench/blank/main.cjs'), ...common],
    parley: [packaged, ...common],
    // The same code, for scenarios that need the main process's inspector, which the package's fuses shut.
    built: [executable, resolve('.'), ...common],
  }
  const scratch = mkdtempSync(join(tmpdir(), 'parley-bench-'))
  const model = await startModel()
  const figures = new Map()
  const homeOf = (name) => join(scratch, name)

  function record(values) {
    for (const [name, value] of Object.entries(values))
      figures.set(name, [...(figures.get(name) ?? []), value])
  }

  /** Gives what `job` gives. `more` are further arguments for the program. */
  async function using(program, name, job, more = []) {
    const app = await launch([...commands[program], ...more], {
      PARLEY_HOME: homeOf(name),
      BENCH_MODEL: model.baseUrl,
    })
    try {
      return await job?.(app)
    } finally {
      await app.quit()
    }
  }

  /** Makes a data folder, and starts the app on it twice so that its caches are warm. */
  async function prepare(program, name, { servers = {}, chats } = {}) {
    const write = (file, value) => writeFileSync(join(homeOf(name), file), JSON.stringify(value))
    mkdirSync(join(homeOf(name), 'chromium'), { recursive: true })
    write('settings.json', {
      language: 'en',
      providers: { bench: { baseUrl: model.baseUrl, models: ['model'] } },
    })
    write('chromium/window.json', { bounds: { x: 0, y: 0, width: 1024, height: 768 } })
    await using(program, name)
    if (chats) addChats(homeOf(name), chats)
    await using(program, name)
    write('mcp.json', { mcpServers: servers })
  }

  return {
    model,
    homeOf,
    prepare,
    using,
    record,
    figure: (name) => (figures.has(name) ? median(figures.get(name)) : undefined),
    /** An entry of `mcp.json` that runs a file of `e2e/fixtures`. */
    fixture: (file, ...args) => ({
      command: executable,
      args: [resolve('e2e/fixtures', file), ...args],
      env: { ELECTRON_RUN_AS_NODE: '1' },
    }),
    close() {
      model.close()
      rmSync(scratch, { recursive: true, force: true, maxRetries: 10 })
    },
  }
}
