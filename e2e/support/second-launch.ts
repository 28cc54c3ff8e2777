import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { childEnvironment } from '../../scripts/steps/run.mjs'

/** Starts a running app again on the same data folder, and gives that process's exit code. */
export async function launchAgain(app, args = [], cwd) {
  const { execPath, argv, env } = await app.evaluate(({ app: self }) => ({
    execPath: process.execPath,
    argv: [
      self.getAppPath(),
      ...process.argv.filter((flag) => /^--(no-sandbox|disable-gpu|password-store|use-mock)/.test(flag)),
    ],
    env: { ...process.env },
  }))
  const child = spawn(execPath, [...argv, ...args], { cwd, env: childEnvironment(env), stdio: 'ignore' })
  return (await once(child, 'exit'))[0]
}
