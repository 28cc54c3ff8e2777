import { spawn } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { constants } from 'node:os'
import { inProject, root } from './folders.mjs'

/** A failure whose message says all that the person needs, so no stack is shown. */
export class SetupError extends Error {}

/** Progress goes to stderr, since stdout belongs to the command's result. */
export const say = (text) => console.error(text)

export const outputToStderr = ['ignore', 2, 2]

/** Editors built on Electron set ELECTRON_RUN_AS_NODE, which would turn the app into plain Node. */
export function childEnvironment(additions = {}, inherited = process.env) {
  const { ELECTRON_RUN_AS_NODE: _, ...rest } = inherited
  return { ...rest, ...additions }
}

/** Resolves to the exit code, in the shell's convention for a death by signal. */
export function run(command, args, { env, ...options } = {}) {
  const child = spawn(command, args, { cwd: root, stdio: 'inherit', ...options, env: childEnvironment(env) })
  let interruption
  const forward = (signal) => {
    interruption = signal
    child.kill(signal)
  }
  // Windows has no signals to pass on: kill() there would cut short the child's own handling of Ctrl+C.
  const signals = process.platform === 'win32' ? [] : ['SIGINT', 'SIGTERM', 'SIGHUP']
  for (const signal of signals) process.on(signal, forward)
  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(new SetupError(`Could not run ${command}: ${error.message}`)))
    child.on('close', (code, signal) => {
      for (const name of signals) process.off(name, forward)
      if (interruption) process.exit(128 + constants.signals[interruption])
      resolve(code ?? 128 + constants.signals[signal])
    })
  })
}

/** Runs a set-up step that must succeed. */
export async function runStep(title, command, args, options) {
  say(`${title}...`)
  const code = await run(command, args, { stdio: outputToStderr, ...options })
  if (code !== 0) throw new SetupError(`${title} failed (exit code ${code}).`)
}

/** A dependency's own script. The shims in node_modules/.bin would need a shell on Windows. */
export function toolScript(name, command = name) {
  const { bin } = JSON.parse(readFileSync(inProject('node_modules', name, 'package.json'), 'utf8'))
  return inProject('node_modules', name, bin[command])
}

export const runTool = (name, args, options) => run(process.execPath, [toolScript(name), ...args], options)

/** The body of a script: given the arguments, it may return an exit code. */
export async function main(body) {
  try {
    const code = await body(process.argv.slice(2))
    if (code) process.exitCode = code
  } catch (error) {
    if (!(error instanceof SetupError)) throw error
    say(error.message)
    process.exitCode = 1
  }
}
