import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { runStep, say, SetupError } from './run.mjs'

const packageManagers = {
  'apt-get': {
    install: 'apt-get update && sudo apt-get install -y',
    libraries: ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1'],
    display: ['xvfb'],
    fonts: ['fontconfig', 'fonts-noto-cjk'],
    keychain: ['dbus', 'gnome-keyring', 'libsecret-1-0'],
  },
  dnf: {
    install: 'dnf install -y',
    libraries: ['gtk3', 'nss', 'alsa-lib', 'mesa-libgbm'],
    display: ['xorg-x11-server-Xvfb'],
    fonts: ['fontconfig', 'google-noto-sans-cjk-fonts'],
    keychain: ['dbus-daemon', 'gnome-keyring', 'libsecret'],
  },
  pacman: {
    install: 'pacman -S --needed',
    libraries: ['gtk3', 'nss', 'alsa-lib', 'mesa'],
    display: ['xorg-server-xvfb'],
    fonts: ['fontconfig', 'noto-fonts-cjk'],
    keychain: ['dbus', 'gnome-keyring', 'libsecret'],
  },
}

const outputOf = (command, ...args) => spawnSync(command, args, { encoding: 'utf8' }).stdout ?? ''

export const hasCommand = (name) =>
  (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, name)))

/** Either `{ packages }` to install now, or the `{ advice }` to give. */
export function installPlan(needs, { manager, isRoot, hasTime64Names }) {
  const table = packageManagers[manager ?? 'apt-get']
  const packages = needs
    .flatMap((need) => table[need])
    // From Debian 13 and Ubuntu 24.04 on, the old name is ambiguous and apt refuses it.
    .map((name) => (hasTime64Names && name === 'libasound2' ? 'libasound2t64' : name))
  if (manager === 'apt-get' && isRoot) return { packages }
  if (!manager) return { advice: `Install your system's equivalents of Debian's ${packages.join(' ')}` }
  return { advice: `Run: ${isRoot ? '' : 'sudo '}${table.install} ${packages.join(' ')}` }
}

async function install(needs, { required }) {
  if (needs.length === 0) return
  const manager = Object.keys(packageManagers).find(hasCommand)
  const isRoot = process.getuid() === 0
  if (manager === 'apt-get' && isRoot) await runStep('Updating package lists', 'apt-get', ['update', '-qq'])
  const hasTime64Names = outputOf('apt-cache', 'pkgnames', 'libasound2t64') !== ''
  const { packages, advice } = installPlan(needs, { manager, isRoot, hasTime64Names })
  if (packages) {
    const args = ['install', '-y', '-qq', '--no-install-recommends', ...packages]
    const env = { DEBIAN_FRONTEND: 'noninteractive' }
    return runStep(`Installing ${packages.join(', ')}`, 'apt-get', args, { env })
  }
  const message = `System packages are missing (${needs.join(', ')}). ${advice}`
  if (required) throw new SetupError(message)
  say(message)
}

export async function ensureLibraries(executable) {
  if (process.platform !== 'linux' || !outputOf('ldd', executable).includes('not found')) return
  await install(['libraries'], { required: true })
}

export const hasKeychainTools = () => hasCommand('dbus-run-session') && hasCommand('gnome-keyring-daemon')

/** Only a missing display stops the run: most tests need neither Chinese fonts nor a keychain. */
export async function ensureTestPackages({ needsXvfb }) {
  if (process.platform !== 'linux') return
  const missing = {
    display: needsXvfb && !hasCommand('Xvfb'),
    fonts: outputOf('fc-list', ':lang=zh-cn') === '',
    keychain: !hasKeychainTools(),
  }
  const needs = Object.keys(missing).filter((need) => missing[need])
  await install(needs, { required: missing.display })
}
