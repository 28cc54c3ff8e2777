import { spawn } from 'node:child_process'
import { SetupError } from './run.mjs'

export function hasDisplay({ platform, env } = process) {
  return platform !== 'linux' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY)
}

/** The person's display, or else a new Xvfb. Give `env` to the app, and call `close` when done. */
export async function openDisplay() {
  if (hasDisplay()) return { env: {}, close() {} }
  // With -displayfd the server picks a free number itself, so parallel runs cannot collide.
  const args = ['-displayfd', '3', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp', '-noreset']
  const server = spawn('Xvfb', args, { stdio: ['ignore', 'ignore', 'pipe', 'pipe'] })
  const close = () => void server.kill()
  process.once('exit', close)
  let log = ''
  server.stderr.on('data', (chunk) => (log += chunk))
  const number = await new Promise((resolve, reject) => {
    const fail = (cause) => reject(new SetupError(`Could not start Xvfb: ${cause}`))
    server.stdio[3].once('data', (chunk) => resolve(String(chunk).trim()))
    server.on('error', (error) => fail(error.message)).on('close', () => fail(log))
  })
  return { env: { DISPLAY: `:${number}`, XDG_SESSION_TYPE: 'x11' }, close }
}

export function requireDisplay() {
  if (hasDisplay()) return
  throw new SetupError(
    'There is no display to open Parley on: neither DISPLAY nor WAYLAND_DISPLAY is set. ' +
      'Run this from a desktop session. `npm test` and `npm run cli` work without one.',
  )
}
