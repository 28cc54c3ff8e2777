import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { createInterface } from 'node:readline'

export type Keychain = { env: Record<string, string>; close(): Promise<void> }

// The session lasts until its input closes, so it also ends if the test runner is killed.
const session = (isLocked: boolean) => `
  printf test-password | gnome-keyring-daemon ${isLocked ? '--daemonize' : '--unlock'} --components=secrets >/dev/null || exit
  echo "$DBUS_SESSION_BUS_ADDRESS"
  read -r line`

/** A real GNOME keyring on a bus of its own, with all its files in `home`. Linux only. */
export async function openKeychain(home: string, isLocked = false): Promise<Keychain> {
  const runtimeFolder = join(home, 'run')
  await mkdir(runtimeFolder, { recursive: true, mode: 0o700 })
  const child = spawn('dbus-run-session', ['--', 'sh', '-c', session(isLocked)], {
    env: { PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: runtimeFolder },
  })
  let log = ''
  child.stderr.on('data', (chunk) => (log += chunk))
  const exited = once(child, 'exit')
  const [address] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then(() => Promise.reject(new Error(`The test keychain did not start: ${log}`))),
  ])
  return {
    env: { DBUS_SESSION_BUS_ADDRESS: String(address) },
    async close() {
      child.stdin.end()
      await exited
    },
  }
}
