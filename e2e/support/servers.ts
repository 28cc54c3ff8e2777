import { execFile } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'jsonc-parser'
import { inProject } from '../../scripts/steps/folders.mjs'
import { childEnvironment } from '../../scripts/steps/run.mjs'
import { button, expect, goTo } from './chat'

export const SMALL = { width: 900, height: 600 }

export const box = (scope, name) => scope.getByRole('textbox', { name, exact: true })

export const row = (scope, name) => scope.getByRole('listitem', { name, exact: true })

/** Windows and macOS always have one, and what it holds could not be read back here. */
export const withoutKeychain = (app) =>
  app.evaluate(({ safeStorage }) => void (safeStorage.isEncryptionAvailable = () => false))

export async function openServer(page, name) {
  await goTo(page, 'Servers')
  await row(page, name).getByRole('button').click()
}

/** Runs a tool of the open server with no arguments, and gives the text of its result. */
export async function runTool(page, tool) {
  await button(page, `Run ${tool}`).click()
  await button(page, 'Run').click()
  const result = page.getByRole('region', { name: 'Result' })
  await expect(result).toContainText('Done')
  const text = await result.locator('pre').textContent()
  await button(page, 'All tools').click()
  return text
}

export function filesOf({ home }) {
  const path = join(home, 'mcp.json')
  const secretsPath = join(home, 'secrets.json')
  const text = () => readFileSync(path, 'utf8')
  return {
    path,
    text,
    servers: () => parse(text()).mcpServers,
    /** The values that were saved unencrypted. */
    secrets: () =>
      existsSync(secretsPath)
        ? Object.values(JSON.parse(readFileSync(secretsPath, 'utf8'))).map(({ plain }) => plain)
        : [],
  }
}

/** Runs the command line as `npm run cli` does, on the Node that runs the tests. */
export function runCli(args, env = {}) {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [inProject('scripts', 'cli.mjs'), ...args],
      { env: childEnvironment(env) },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    )
  }).then(({ code, stdout, stderr }) => {
    expect(stdout, stderr).not.toBe('')
    return { code, output: JSON.parse(stdout) }
  })
}
